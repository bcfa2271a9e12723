//! Builds the first release from this repository's history, once.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

const COMMIT: &str = "48ee278";

pub fn program() -> &'static Path {
    static PROGRAM: LazyLock<PathBuf> = LazyLock::new(build);
    &PROGRAM
}

fn build() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(COMMIT);
    let program = folder.join("target/release/hiptrix");
    if program.exists() {
        return program;
    }
    let succeed =
        |command: &mut Command| assert!(command.status().unwrap().success(), "{command:?}");
    std::fs::create_dir_all(&folder).unwrap();
    succeed(
        Command::new("git").args(["archive", COMMIT, "--output"]).arg(folder.join("source.tar")),
    );
    succeed(Command::new("tar").args(["-xf", "source.tar"]).current_dir(&folder));
    let build = "build --locked --release --package hiptrix --target-dir target";
    succeed(Command::new(env!("CARGO")).args(build.split(' ')).current_dir(&folder));
    program
}
