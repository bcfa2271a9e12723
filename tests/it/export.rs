//! `export`.

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::support::{data, run, run_with_input};

#[test]
fn the_answers_are_in_the_key_and_never_in_the_worksheet() {
    let folder = tempdir().unwrap();
    let batch = run("generate hip --count 2 --seed 1 --json");
    let puzzle = &batch.json(0)["puzzles"][1];
    let [id, first_move] = [&puzzle["id"], &puzzle["line"][0]].map(|text| text.as_str().unwrap());
    for kind in ["json", "csv", "svg", "pdf"] {
        let [out, key] = ["out", "key"].map(|name| folder.path().join(format!("{name}.{kind}")));
        let arguments =
            format!("export --puzzles - --out {} --key {} --json", out.display(), key.display());
        assert_eq!(run_with_input(&arguments, &batch.out).json(0)["exported"], 2);
        let [out, key] = [out, key]
            .map(|path| String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned());
        match kind {
            // The print crate's tests look inside.
            "pdf" => assert!(out.starts_with("%PDF") && key.starts_with("%PDF") && out != key),
            _ => assert!(
                out.contains(id) && !out.contains(first_move) && key.contains(first_move),
                "{kind}"
            ),
        }
    }
}

#[test]
fn a_range_of_an_archive_can_be_exported_and_exported_again() {
    let folder = tempdir().unwrap();
    let [first, second] =
        ["first.json", "second.json"].map(|name| folder.path().join(name).display().to_string());
    let archive = data("archive-v1.sqlite").display().to_string();
    run(&format!(
        "export --archive {archive} --from 2026-01-06 --days 2 --game mathrix --out {first} --json"
    ))
    .json(0);
    run(&format!("export --puzzles {first} --out {second} --json")).json(0);
    let [first, second] = [first, second]
        .map(|path| serde_json::from_slice::<Value>(&std::fs::read(path).unwrap()).unwrap());
    let dates = first["puzzles"].as_array().unwrap().iter().map(|puzzle| puzzle["date"].clone());
    assert_eq!(Value::from_iter(dates), json!(["2026-01-06", "2026-01-07"]));
    assert_eq!(first, second);
}

#[test]
fn the_last_of_a_repeated_field_counts() {
    let folder = tempdir().unwrap();
    let out = folder.path().join("out.json");
    let list =
        r#"[{"game": "hip", "position": "x.x./xxx./x..x/...x", "grade": "easy", "grade": "hard"}]"#;
    run_with_input(&format!("export --puzzles - --out {} --json", out.display()), list).json(0);
    let exported: Value = serde_json::from_slice(&std::fs::read(out).unwrap()).unwrap();
    assert_eq!(exported["puzzles"][0]["grade"], "hard");
}

#[test]
fn a_bad_list_is_refused_and_no_file_is_touched() {
    let folder = tempdir().unwrap();
    let out = folder.path().join("out.pdf").display().to_string();
    std::fs::write(&out, "mine").unwrap();
    let start = r#""game": "hip", "position": "x.x./xxx./x..x/...x""#;
    for (list, options, cause) in [
        ("id,game".to_owned(), String::new(), "not JSON"),
        ("[]".to_owned(), String::new(), "no puzzle"),
        (format!(r#"[{{{start}, "line": []}}]"#), String::new(), "puzzle 1: "),
        (format!(r#"[{{{start}, "date": "<b>"}}]"#), String::new(), "YYYY-MM-DD"),
        (format!(r#"[{{{start}, "id": "h1-66-0ck50000p"}}]"#), String::new(), "differ"),
        (format!("[{{{start}}}]"), format!("--key {out}"), "named twice"),
    ] {
        run_with_input(&format!("export --puzzles - --out {out} {options}"), list)
            .assert_error(2, cause);
        assert_eq!(std::fs::read(&out).unwrap(), b"mine");
    }
}
