//! The `hiptrix` program.

fn main() -> std::process::ExitCode {
    hiptrix_cli::main(std::env::args_os().skip(1)).into()
}
