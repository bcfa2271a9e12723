//! `hiptrix._native`: the engine, for the Python package in `python/`, whose `_native.pyi` describes it.
//!
//! A `Puzzle` is the library's. A `Question` runs a command in a thread of this process, so Python has
//! every option, check and message of the command, and no copy of them.

mod puzzle;
mod question;

use pyo3::create_exception;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

create_exception!(hiptrix, InputError, PyValueError, "A position, a move or an option is wrong.");
create_exception!(hiptrix, RunError, PyRuntimeError, "The work failed, as on a full disk.");

fn raise(error: impl Into<hiptrix_cli::Error>) -> PyErr {
    let error = error.into();
    match error.exit {
        hiptrix_cli::Exit::BadInput => InputError::new_err(error.to_string()),
        _ => RunError::new_err(error.to_string()),
    }
}

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{InputError, RunError, puzzle::Puzzle, question::Question};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn main(python: Python, arguments: Vec<OsString>) -> u8 {
        python.detach(|| hiptrix_cli::main(arguments))
    }

    #[pyfunction]
    fn set_own_command(program: OsString, arguments: Vec<OsString>) {
        hiptrix_cli::set_own_command(program, arguments);
    }

    #[pyfunction]
    fn layers_svg(title: &str, layers: Vec<(u8, [u64; 3])>) -> String {
        hiptrix::layers_svg(title, &layers)
    }

    #[pyfunction]
    fn deals_svg(title: &str, percentages: Vec<(u8, f32)>) -> String {
        hiptrix::deals_svg(title, &percentages)
    }
}
