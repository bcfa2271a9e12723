//! Runs each page's `console` examples in one shell, and compares what they print.
//!
//! A command follows `$ `, and goes on after `> `. Its standard error counts only if it fails,
//! and is then followed by its exit code, as in `[exit code 2]`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use rayon::prelude::*;

use crate::support::{Ran, binary, command};

/// The examples of these take too long for every change.
pub const FULL_SIZE_PAGES: [&str; 2] = ["README.md", "docs/results.md"];

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const END_OF_OUTPUT: char = '\x1E';

#[derive(Default)]
struct Example<'a> {
    command: String,
    output: Vec<&'a str>,
}

fn examples(page: &str) -> Vec<Example<'_>> {
    let blocks = page.split("```console\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    let mut examples = Vec::<Example>::new();
    for line in blocks.flat_map(str::lines) {
        if line.starts_with("$ ") {
            examples.push(Example::default());
        }
        let example = examples.last_mut().expect("a block begins with a command");
        match line.strip_prefix("$ ").or(line.strip_prefix("> ")) {
            Some(typed) => example.command += &format!("{typed}\n"),
            None => example.output.push(line),
        }
    }
    examples
}

/// A line of `...` stands for any number of lines.
fn fits(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skipped| fits(rest, &printed[skipped..])),
        [line, rest @ ..] => printed.first() == Some(line) && fits(rest, &printed[1..]),
    }
}

fn run(examples: &[Example]) -> Ran {
    let step = |example: &Example| {
        format!(
            "{{ {} }} 2>.errors || {{ echo \"[exit code $?]\" >>.errors; cat .errors; }}\nprintf '{END_OF_OUTPUT}'\n",
            example.command
        )
    };
    let directory = tempfile::tempdir().unwrap();
    let mut shell = Command::new("bash");
    shell.args(["-o", "pipefail", "-c", &String::from_iter(examples.iter().map(step))]);
    for (name, value) in command("").get_envs() {
        match value {
            Some(value) => shell.env(name, value),
            None => shell.env_remove(name),
        };
    }
    let programs = directory.path().join(".programs");
    fs::create_dir(&programs).unwrap();
    std::os::unix::fs::symlink(binary(), programs.join("hiptrix")).unwrap();
    shell.env("PATH", format!("{}:{}", programs.display(), std::env::var("PATH").unwrap()));
    shell.current_dir(&directory).output().unwrap().into()
}

/// Gives their number. The path is from the project's root.
pub fn assert_examples_hold(page: &Path) -> usize {
    let text = fs::read_to_string(Path::new(ROOT).join(page)).unwrap();
    let examples = examples(&text);
    let ran = run(&examples);
    assert_eq!(ran.out.matches(END_OF_OUTPUT).count(), examples.len(), "{page:?}: {ran:?}");
    let printed = examples.iter().zip(ran.out.split(END_OF_OUTPUT));
    let wrong = printed
        .filter(|(example, printed)| !fits(&example.output, &Vec::from_iter(printed.lines())));
    let report = String::from_iter(
        wrong.map(|(example, printed)| format!("$ {}{printed}", example.command)),
    );
    assert!(report.is_empty(), "{page:?} shows something else than this:\n{report}");
    examples.len()
}

#[test]
fn every_example_prints_what_its_page_shows() {
    let files = fs::read_dir(Path::new(ROOT).join("docs")).unwrap();
    let paths = files.map(|entry| Path::new("docs").join(entry.unwrap().file_name()));
    let is_quick_page = |path: &PathBuf| {
        path.extension().is_some_and(|ending| ending == "md")
            && !FULL_SIZE_PAGES.map(Path::new).contains(&&**path)
    };
    let pages = Vec::from_iter(paths.filter(is_quick_page));
    let checked: usize = pages.par_iter().map(|page| assert_examples_hold(page)).sum();
    assert!(checked > 0);
}

#[test]
fn only_an_ellipsis_leaves_lines_out() {
    assert!(fits(&["a", "...", "d"], &["a", "b", "c", "d"]));
    assert!(!fits(&["a", "d"], &["a", "b", "d"]) && !fits(&["...", "c"], &["c", "d"]));
}
