//! `solve --table`.

use hiptrix::{GameKind, GameOptions, Puzzle, RunOptions, SolveOptions};
use hiptrix_core::Dice;
use hiptrix_hip::Hip;
use tempfile::tempdir;

use crate::support::{data, run};

const START: &str = "x.x./xxx./x..x/...x";

#[test]
fn a_table_of_format_1_gives_the_answers_and_winning_lines_of_the_search() {
    let game = Hip::on("4x4".parse().unwrap()).unwrap();
    let mut dice = Dice::new(1, 0);
    let searching = RunOptions { threads: 1, ..RunOptions::default() };
    let looking_up = RunOptions { table: Some(data("hip-4x4-v1.table")), ..RunOptions::default() };
    let full = game.board().full();
    for position in (0..200).map(|_| dice.below(u64::MAX) & full).chain([0, 1, full]) {
        let text = game.board().grid(position).to_string();
        let goal = GameOptions {
            goal: Some(2 + position.count_ones() as u8 % 3),
            ..GameOptions::default()
        };
        let puzzle = Puzzle::new(GameKind::Hip, Some(&text), &goal).unwrap();
        let [searched, stored] = [&searching, &looking_up]
            .map(|run| puzzle.solve_with(&SolveOptions::default(), run).unwrap());
        assert_eq!(
            (stored.solvable, stored.best, stored.searched),
            (searched.solvable, searched.best, 0),
            "{text}"
        );
        match stored.solvable {
            Some(true) => assert_eq!(stored.line, searched.line, "{text}"),
            _ => assert!(stored.line.last().is_none_or(|turn| turn.remaining == stored.best)),
        }
    }
}

#[test]
fn a_start_beyond_a_small_table_is_searched_with_a_note() {
    let folder = tempdir().unwrap();
    let table = folder.path().join("small").display().to_string();
    run(&format!("census hip --board 4x4 --max-pieces 6 --out {table} --json")).json(0);
    let ran = run(&format!("solve hip {START} --table {table} --json"));
    assert!(ran.json(0)["solvable"] == true && ran.err.contains("stops short"), "{ran:?}");
}

#[test]
fn a_table_that_is_wrong_newer_or_damaged_is_refused_and_left_untouched() {
    let folder = tempdir().unwrap();
    let sound = std::fs::read(data("hip-4x4-v1.table")).unwrap();
    let path = folder.path().join("table");
    let changed = |change: fn(&mut Vec<u8>)| {
        let mut bytes = sound.clone();
        change(&mut bytes);
        bytes
    };
    for (bytes, start, code, cause) in [
        (sound.clone(), "hip", 2, "is for 4x4, but this board is 6x6"),
        (sound.clone(), "peg", 2, "only Hip"),
        (Vec::new(), "hip", 2, "not a solved table"),
        (changed(|bytes| bytes[16] = 2), "hip", 2, "has format 2"),
        (changed(|bytes| bytes.truncate(5000)), "hip", 3, "damaged"),
        (changed(|bytes| bytes[4200] ^= 1), &format!("hip {START}"), 3, "checksum"),
    ] {
        std::fs::write(&path, &bytes).unwrap();
        run(&format!("solve {start} --table {}", path.display())).assert_error(code, cause);
        assert!(std::fs::read(&path).unwrap() == bytes);
    }
}
