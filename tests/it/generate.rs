//! `generate`.

use hiptrix::Puzzle;
use hiptrix_core::Game;
use hiptrix_equation::{Equation, Finder};
use hiptrix_hip::Hip;
use hiptrix_notation::read_pieces;
use hiptrix_play::Start;
use serde_json::Value;

use crate::support::{data, run, run_with_input};

const GRADES: [&str; 4] = ["easy", "medium", "hard", "expert"];

fn generate(arguments: &str) -> Vec<Value> {
    run(&format!("generate {arguments} --json")).json(0)["puzzles"].as_array().unwrap().clone()
}

fn text<'a>(puzzle: &'a Value, field: &str) -> &'a str {
    puzzle[field].as_str().unwrap()
}

fn line(puzzle: &Value) -> Vec<&str> {
    puzzle["line"].as_array().unwrap().iter().map(|played| played.as_str().unwrap()).collect()
}

#[track_caller]
fn assert_sound(puzzle: &Value, grade: &str) {
    let read = Puzzle::from_id(text(puzzle, "id")).unwrap();
    assert_eq!(read.start(), text(puzzle, "position"));
    assert!(read.check(&line(puzzle).join("\n")).unwrap().solved, "{puzzle}");
    let graded = run(&format!("grade {} {} --json", read.kind(), text(puzzle, "id"))).json(0);
    assert!(graded["grade"] == grade && graded["score"] == puzzle["score"], "{puzzle}");
    assert_eq!(graded["facts"], puzzle["facts"]);
    let reasons = graded["reasons"].as_array().unwrap().iter().filter_map(Value::as_str);
    for reason in reasons.filter(|reason| reason.contains('=')) {
        assert!(line(puzzle).iter().any(|played| reason.contains(played)), "{reason}: {puzzle}");
    }
}

fn is_equal_pair(played: &str) -> bool {
    matches!(played.as_bytes(), [one, b'=', other, b' ', ..] if one == other)
}

#[test]
fn each_grade_of_deal_has_its_discoveries_and_few_equal_pairs() {
    for options in ["--board 3x4", "--board 4x6", "--board 3x4 --rules sums"] {
        for (least, grade) in (0..).zip(GRADES) {
            for puzzle in generate(&format!("mathrix {options} --grade {grade} --count 3 --seed 2"))
            {
                assert_sound(&puzzle, grade);
                let discoveries = puzzle["facts"]["discoveries"].as_u64().unwrap();
                assert!(discoveries >= least && (least > 0 || discoveries == 0), "{puzzle}");
                let pairs = line(&puzzle).into_iter().filter(|played| is_equal_pair(played));
                let is_even = !text(&puzzle, "position").contains(['1', '3', '5']);
                let percent = if is_even { 40 } else { 34 };
                assert!(100 * pairs.count() <= percent * line(&puzzle).len(), "{puzzle}");
            }
        }
    }
}

#[test]
fn a_unique_hip_puzzle_has_one_solution_at_every_grade_and_on_other_boards() {
    for (grade, board) in GRADES.into_iter().zip(["4x4", "8x8", "5x7", "6x6"]) {
        let puzzle =
            &generate(&format!("hip --grade {grade} --board {board} --unique --seed 1"))[0];
        assert_sound(puzzle, grade);
        let position = text(puzzle, "position");
        assert_eq!(read_pieces(position).unwrap().size().to_string(), board);
        let count = run(&format!("count hip {position} --by-length --json")).json(0);
        assert!(count["solutions"] == "1" && puzzle["facts"]["solutions"] == "1", "{puzzle}");
        assert_eq!(count["lengths"][0]["moves"], puzzle["facts"]["shortest"]);
    }
}

/// A change here needs a new `GENERATOR_METHOD`.
#[test]
fn a_seed_gives_the_same_sound_puzzles_everywhere() {
    let mut ids = String::new();
    for grade in GRADES {
        for puzzle in generate(&format!("hip --grade {grade} --count 2 --seed 1")) {
            let game = Hip::new(&read_pieces(text(&puzzle, "position")).unwrap(), 3).unwrap();
            assert!(game.any_square(game.start()).is_none() && game.board().size() == 36);
            assert_sound(&puzzle, grade);
            ids += &format!("{} {}\n", text(&puzzle, "id"), puzzle["score"]);
        }
        for puzzle in generate(&format!("mathrix --grade {grade} --count 2 --seed 1")) {
            assert!(('0'..='5').all(|coin| text(&puzzle, "position").matches(coin).count() == 4));
            assert_sound(&puzzle, grade);
            ids += &format!("{} {}\n", text(&puzzle, "id"), puzzle["score"]);
        }
    }
    assert_eq!(ids, std::fs::read_to_string(data("seed-1.txt")).unwrap());
}

#[test]
fn threads_and_workers_do_not_change_a_batch_and_a_longer_one_extends_it() {
    for job in [
        "hip --grade easy --seed 9",
        "mathrix --board 2x4 --grade easy --seed 9",
        "mathrix --board 3x4 --grade hard --seed 9",
    ] {
        let batch = generate(&format!("{job} --count 40 --threads 1"));
        assert_eq!(batch, generate(&format!("{job} --count 40 --threads 5")));
        assert_eq!(batch, generate(&format!("{job} --count 40 --workers 2")));
        assert_eq!(batch[..7], generate(&format!("{job} --count 7")));
        let starts: Vec<Start> = batch
            .iter()
            .map(|puzzle| Start::from_id(text(puzzle, "id")).unwrap().unwrap())
            .collect();
        assert!((1..starts.len()).all(|index| !starts[index].resembles_any(&starts[..index])));
    }
}

#[test]
fn rules_and_whole_numbers_are_honoured_at_every_grade() {
    for (grade, rules) in
        [("easy", "arithmetic"), ("medium", "open"), ("hard", "powers"), ("expert", "arithmetic")]
    {
        let puzzle =
            &generate(&format!("mathrix --grade {grade} --rules {rules} --whole-numbers --seed 3"))
                [0];
        assert_eq!(puzzle["rules"], rules);
        assert_sound(puzzle, grade);
        let mut finder = Finder::in_whole_numbers(rules.parse().unwrap());
        for played in line(puzzle) {
            let equation: Equation = played.split(" [").next().unwrap().parse().unwrap();
            assert_eq!(
                finder.simplest(&equation.coins()).unwrap().0.to_string(),
                equation.to_string()
            );
        }
    }
}

#[test]
fn a_grade_that_cannot_exist_ends_within_its_budget() {
    let ran = run("generate mathrix --board 1x2 --grade expert --count 3 --seed 1 --json");
    assert!(ran.json(1)["puzzles"] == Value::Array(Vec::new()), "{ran:?}");
    assert!(ran.err.contains("found 0 of 3 within the budget of 260 candidates"), "{ran:?}");
}

#[test]
fn an_id_works_wherever_a_position_does() {
    let puzzle = &generate("mathrix --grade easy --board 3x3 --rules powers --seed 1")[0];
    let id = text(puzzle, "id");
    for command in ["count", "solve", "grade"] {
        let report = run(&format!("{command} mathrix {} --json", id.to_uppercase())).json(0);
        assert!(report["start"] == puzzle["position"] && report["rules"] == "powers", "{report}");
    }
    assert_eq!(
        run_with_input("count mathrix --file - --workers 1 --json", format!("{id}\r\n")).json(0)["rules"],
        "powers"
    );
    assert_eq!(
        run_with_input(&format!("check mathrix {id} --moves - --json"), line(puzzle).join("; "))
            .json(0)["solved"],
        true
    );
    run(&format!("solve hip {id}")).assert_error(2, "of a mathrix puzzle");
    run(&format!("solve mathrix {}", &id[..id.len() - 1])).assert_error(2, "mistyped");
    run(&format!("solve mathrix {}", id.replacen("m1", "m2", 1))).assert_error(2, "version 2");
}

#[test]
fn bad_requests_are_refused() {
    for (arguments, cause) in [
        ("hip --count 0", "from 1 to 2,000"),
        ("hip --rules open", "hip has no --rules"),
        ("hip --board 3x5", "from 4x4 to 8x8"),
        ("mathrix --unique", "mathrix has no --unique"),
        ("mathrix --board 5x5", "too large"),
        ("mathrix --grade fiendish", "easy, medium, hard, expert"),
    ] {
        run(&format!("generate {arguments}")).assert_error(2, cause);
    }
}
