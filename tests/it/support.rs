use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;

pub fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

/// The moment at which the binary's clock stands. It is later than every date in the fixtures.
pub const NOW: &str = "2026-12-21T12:00:00Z";

/// Stands in for the user's own, where coordinators leave their tokens.
pub const STATE_HOME: &str = env!("CARGO_TARGET_TMPDIR");

/// The binary under test: the one at the absolute path `$HIPTRIX`, or else the one that Cargo built.
pub fn binary() -> PathBuf {
    std::env::var_os("HIPTRIX").unwrap_or_else(|| env!("CARGO_BIN_EXE_hiptrix").into()).into()
}

/// The binary, with arguments split at spaces.
pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(binary());
    command.args(arguments.split_whitespace());
    command.env("HIPTRIX_TEST_NOW", NOW);
    // With a day between lines of progress, a slow machine prints what a fast one does.
    command.env("HIPTRIX_TEST_TICK_MS", "86400000");
    command.env("XDG_STATE_HOME", STATE_HOME);
    for variable in ["RUST_LOG", "HIPTRIX_COORDINATOR", "HIPTRIX_TOKEN"] {
        command.env_remove(variable);
    }
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Ran {
    #[track_caller]
    pub fn json(&self, code: i32) -> Value {
        assert_eq!(self.code, Some(code), "{self:?}");
        serde_json::from_str(&self.out).unwrap()
    }

    /// Gives the JSON without the version and the command, which `citing.rs` tests.
    #[track_caller]
    pub fn answer(&self, code: i32) -> Value {
        let mut document = self.json(code);
        document.as_object_mut().unwrap().retain(|name, _| name != "version" && name != "command");
        document
    }

    #[track_caller]
    pub fn assert_error(&self, code: i32, cause: &str) {
        assert!(
            self.code == Some(code) && self.err.contains(cause),
            "wanted {code} and {cause:?}: {self:?}"
        );
    }
}

pub fn run(arguments: &str) -> Ran {
    run_with_input(arguments, "")
}

pub fn run_with_input(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    let mut child = command(arguments).spawn().unwrap();
    // The command may refuse its input before reading it all.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    child.wait_with_output().unwrap().into()
}

/// Every field of `expected` must be in `actual`, which may have more.
#[track_caller]
pub fn assert_includes(actual: &Value, expected: &Value, place: &str) {
    match expected {
        Value::Object(fields) => {
            for (name, value) in fields {
                assert_includes(&actual[name], value, &format!("{place}.{name}"));
            }
        }
        Value::Array(items) => {
            assert_eq!(actual.as_array().map(Vec::len), Some(items.len()), "{place}");
            for (index, item) in items.iter().enumerate() {
                assert_includes(&actual[index], item, &format!("{place}[{index}]"));
            }
        }
        Value::Number(chance) if place.ends_with(".chance") => {
            let error = actual.as_f64().unwrap() / chance.as_f64().unwrap() - 1.0;
            assert!(error.abs() < 1e-10, "{place}: {actual} is not {chance}");
        }
        _ => assert_eq!(actual, expected, "{place}"),
    }
}

pub fn copy_directory(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        let from = entry.path();
        let to = to.join(entry.file_name());
        if from.is_dir() {
            copy_directory(&from, &to);
        } else {
            std::fs::copy(from, to).unwrap();
        }
    }
}
