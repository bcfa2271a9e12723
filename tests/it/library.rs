//! The library gives what the command does, and can be followed and cancelled.

use std::sync::{Arc, Mutex, OnceLock};

use hiptrix::*;
use serde_json::json;

use crate::support::{assert_includes, run};

const HIP: &str = "x.x.x/..xxx/x.xx./xx..x/.xx.x";
const BOARD: Size = Size { rows: 3, columns: 4 };

fn hip() -> Puzzle {
    Puzzle::new(GameKind::Hip, Some(HIP), &GameOptions::default()).unwrap()
}

#[test]
fn each_question_has_the_answer_of_the_command() {
    let anywhere = &RunOptions::default();
    let by_length = CountOptions { by_length: true, ..Default::default() };
    let shortest =
        SolveOptions { shortest: true, all: true, limit: Some(10), ..Default::default() };
    let most = FindOptions { most_solutions: true, ..Default::default() };
    let puzzles =
        generate(GameKind::Hip, Grade::Easy, &GenerateOptions::default(), anywhere).unwrap();
    for (arguments, answer) in [
        (format!("count hip {HIP} --by-length"), json!(hip().count(&by_length).unwrap())),
        (
            format!("solve hip {HIP} --shortest --all"),
            json!({ "lines": hip().solve(&shortest).unwrap().lines }),
        ),
        (
            "census hip --board 3x4".into(),
            json!(census_hip(BOARD, &Default::default(), anywhere).unwrap()),
        ),
        (
            "census mathrix --board 3x4".into(),
            json!(census_mathrix(BOARD, &Default::default(), anywhere).unwrap()),
        ),
        (
            "find hip --board 3x4 --pieces 7 --most-solutions".into(),
            json!(find_hip(BOARD, 7, &most, anywhere).unwrap()),
        ),
        (
            "generate hip --grade easy --seed 0".into(),
            json!({ "puzzles": [{ "id": puzzles[0].start.id(), "line": puzzles[0].line }] }),
        ),
    ] {
        assert_includes(&run(&format!("{arguments} --json")).json(0), &answer, &arguments);
    }
    let no_board = Size { rows: 0, columns: 6 };
    assert_eq!(
        census_hip(no_board, &Default::default(), anywhere).unwrap_err().kind(),
        ErrorKind::BadInput
    );
    assert_eq!(
        census_mathrix(no_board, &Default::default(), anywhere).unwrap_err().kind(),
        ErrorKind::BadInput
    );
}

/// Makes a monitor that cancels itself as soon as it hears of a stage whose name has these words.
fn cancelling_at(words: &'static str) -> Monitor {
    let itself = Arc::new(OnceLock::<Monitor>::new());
    let handle = itself.clone();
    let monitor = Monitor::new(move |now| {
        if now.stage.contains(words) {
            handle.get().unwrap().cancel();
        }
    });
    itself.get_or_init(|| monitor).clone()
}

#[test]
fn a_cancelled_count_resumes_from_its_store() {
    let store = tempfile::tempdir().unwrap();
    let options = &CountOptions { by_length: true, ..Default::default() };
    let whole = hip().count(options).unwrap();
    let store = Some(open_store(store.path()).unwrap());
    let mut run =
        RunOptions { store, monitor: Some(cancelling_at("move 4")), ..Default::default() };
    assert_eq!(hip().count_with(options, &run).unwrap_err().kind(), ErrorKind::Cancelled);

    let heard = Arc::new(Mutex::new(Vec::new()));
    let log = heard.clone();
    run.monitor = Some(Monitor::new(move |now| log.lock().unwrap().push(now.clone())));
    assert_eq!(hip().count_with(options, &run).unwrap(), whole);
    let heard = heard.lock().unwrap();
    assert!(heard[0].stage.contains("move 4") && heard[0].done == 0, "{heard:?}");
    assert!(heard.last().is_some_and(|last| last.done == last.total));
}

#[test]
fn every_long_call_can_be_cancelled() {
    let run = RunOptions { monitor: Some(cancelling_at("")), ..Default::default() };
    let solving = RunOptions { monitor: Some(cancelling_at("budget")), ..Default::default() };
    let peg = Puzzle::new(GameKind::Peg, None, &GameOptions::default()).unwrap();
    for error in [
        census_mathrix(Size { rows: 4, columns: 6 }, &Default::default(), &run).err(),
        census_hip(BOARD, &Default::default(), &run).err(),
        generate(GameKind::Mathrix, Grade::Hard, &Default::default(), &run).err(),
        peg.solve_with(&Default::default(), &solving).err(),
    ] {
        assert_eq!(error.map(|error| error.kind()), Some(ErrorKind::Cancelled));
    }
}

#[test]
fn errors_are_typed_and_name_no_flag_of_the_command() {
    let run = &RunOptions::default();
    let small = &RunOptions { memory: 32 << 20, ..Default::default() };
    let board = |side| Size { rows: side, columns: side };
    let too_large = census_hip(board(6), &Default::default(), small).unwrap_err();
    assert!(
        matches!(too_large, Error::NeedsMemory { needed, cap } if cap == 32 << 20 && needed > cap)
    );

    let with_rules = GameOptions { rules: Some(RuleSet::Open), ..Default::default() };
    let foreign = Puzzle::new(GameKind::Hip, None, &with_rules).unwrap_err();
    assert_eq!(foreign.to_string(), "hip has no `rules` here, only `goal` and `marks`");

    let seeded = CensusOptions { seed: Some(1), ..Default::default() };
    let none = GenerateOptions { count: 0, ..Default::default() };
    let both = SolveOptions { shortest: true, longest: true, ..Default::default() };
    for error in [
        too_large,
        census_mathrix(BOARD, &seeded, run).unwrap_err(),
        census_mathrix(board(6), &Default::default(), run).unwrap_err(),
        generate(GameKind::Hip, Grade::Easy, &none, run).unwrap_err(),
        hip().solve(&both).unwrap_err(),
        Puzzle::new(GameKind::Peg, Some("xxoo"), &Default::default()).unwrap_err(),
        Puzzle::new(GameKind::Hip, Some("x?x/xx!"), &Default::default()).unwrap_err(),
    ] {
        assert_eq!(error.kind(), ErrorKind::BadInput, "{error}");
        assert!(!error.to_string().contains("--"), "{error}");
    }
}
