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
    let mut by_length = CountOptions::default();
    by_length.by_length = true;
    let mut shortest = SolveOptions::default();
    shortest.length = Some(Extreme::Shortest);
    shortest.list = Some(10);
    let mut most = FindOptions::default();
    most.most_solutions = true;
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
            json!({ "puzzles": [{ "id": puzzles[0].id, "line": puzzles[0].line }] }),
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
    let mut options = CountOptions::default();
    options.by_length = true;
    let whole = hip().count(&options).unwrap();
    options.store = Some(store.path().to_owned());
    options.monitor = Some(cancelling_at("move 4"));
    assert_eq!(hip().count(&options).unwrap_err().kind(), ErrorKind::Cancelled);

    let heard = Arc::new(Mutex::new(Vec::new()));
    let log = heard.clone();
    options.monitor = Some(Monitor::new(move |now| log.lock().unwrap().push(now.clone())));
    assert_eq!(hip().count(&options).unwrap(), whole);
    let heard = heard.lock().unwrap();
    assert!(heard[0].stage.contains("move 4") && heard[0].done == 0, "{heard:?}");
    assert!(heard.last().is_some_and(|last| last.done == last.total));
}

#[test]
fn every_long_call_can_be_cancelled() {
    let mut run = RunOptions::default();
    run.monitor = Some(cancelling_at(""));
    let mut solve = SolveOptions::default();
    solve.monitor = Some(cancelling_at("budget"));
    let peg = Puzzle::new(GameKind::Peg, None, &GameOptions::default()).unwrap();
    for error in [
        census_mathrix(Size { rows: 4, columns: 6 }, &Default::default(), &run).err(),
        census_hip(BOARD, &Default::default(), &run).err(),
        generate(GameKind::Mathrix, Grade::Hard, &Default::default(), &run).err(),
        peg.solve(&solve).err(),
    ] {
        assert_eq!(error.map(|error| error.kind()), Some(ErrorKind::Cancelled));
    }
}
