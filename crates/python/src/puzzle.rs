use std::collections::BTreeMap;
use std::ffi::OsString;

use hiptrix::HintLevel;
use pyo3::prelude::*;

use crate::{InputError, raise};

#[pyclass(frozen, module = "hiptrix._native")]
pub struct Puzzle(hiptrix::Puzzle);

#[pymethods]
impl Puzzle {
    #[new]
    fn new(arguments: Vec<OsString>) -> PyResult<Self> {
        Ok(Self(hiptrix_cli::read_puzzle(&arguments).map_err(raise)?.into()))
    }

    fn game(&self) -> String {
        self.0.kind().to_string()
    }

    fn position(&self) -> String {
        self.0.start()
    }

    fn options(&self) -> BTreeMap<&'static str, String> {
        self.0.options().given().collect()
    }

    fn id(&self) -> Option<String> {
        self.0.id()
    }

    fn diagram(&self) -> String {
        self.0.diagram()
    }

    fn is_solved(&self) -> bool {
        self.0.is_won_by(&[])
    }

    fn moves(&self) -> Vec<String> {
        self.0.moves()
    }

    fn after(&self, written: &str) -> PyResult<Self> {
        let refuse = |reason| InputError::new_err(format!("{written} is illegal here: {reason}"));
        self.0.after(written).map(Self).map_err(refuse)
    }

    fn hint(&self, python: Python, level: &str) -> PyResult<String> {
        let level = serde_json::from_value::<HintLevel>(level.into());
        let level = level.map_err(|cause| InputError::new_err(format!("level: {cause}")))?;
        Ok(serde_json::json!(python.detach(|| self.0.hint(level))).to_string())
    }

    fn svg(&self, moves: &str) -> PyResult<String> {
        self.0.svg(moves).map_err(raise)
    }
}
