use nix::sys::signal::Signal;
use serde_json::json;

use crate::cluster::harness::{Process, eventually};
use crate::support::{Ran, command, run, run_with_input};

const SMALL: &str = "count hip x.x./xxx./x..x/...x";

#[test]
fn bad_input_names_its_cause_and_exits_with_2() {
    for (arguments, cause) in [
        ("count chess", "invalid value 'chess'"),
        ("count hip --wining", "unexpected argument"),
        ("count hip xx./x", "row 2"),
        ("count hip xxxxxxxxx", "the board is 1x9, but the largest is 8x8"),
        ("count hip x#/xx", "b2 is marked as off the board"),
        ("count hip --finish a1", "hip has no --finish"),
        ("count peg --finish a1", "a1 is not on the board"),
        ("count peg --marked d4", "no peg on d4"),
        ("count peg german", "english and french"),
        ("count peg ##/##", "cells"),
        ("count peg PP.P", "or name other marks with --marks"),
        ("count peg xxoo", "xx.. with --marks 'x,o', or ..xx with --marks 'o,x'"),
        ("count peg xxo --marks x", "OFF]>': write PIECE,EMPTY"),
        ("count mathrix --marks x,o", "mathrix has no --marks"),
        ("count hip --memory 1MiB", "too little"),
        ("count hip --memory lots", "256MiB"),
        ("count hip --threads 0", "--threads"),
        ("count hip --file no-such-file", "cannot read no-such-file"),
        ("count hip --solutions-only --winning", "cannot be used with"),
    ] {
        run(arguments).assert_error(2, cause);
        let document = run(&format!("{arguments} --json")).json(2);
        assert!(document["error"]["message"].as_str().unwrap().contains(cause), "{document}");
    }
}

#[test]
fn a_file_over_the_limit_is_refused() {
    run_with_input("count hip --file -", vec![b'\n'; 2 << 20]).assert_error(2, "1 MiB");
}

#[test]
fn a_saved_or_typed_position_counts_like_a_clean_one() {
    let clean = run(&format!("{SMALL} --json")).json(0);
    let sheet = "\u{feff}My puzzle\r\n\r\n\ta\tb\tc\td\r\n4\tX\t\tX\t\r\n3\tX\tX\tX\t\r\n2\tX\t\t\tX\r\n1\t\t\t\tX\r\n";
    let utf16: Vec<u8> = sheet.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(run_with_input("count hip --file - --json", utf16).json(0), clean);
    assert_eq!(run("count HIP ●○●○/●●●○/●○○●/○○○● --json").json(0), clean);
    assert_eq!(run("count hip ---o/o--o/ooo-/o-o- --json").json(0)["games"], clean["games"]);
}

#[test]
fn named_marks_give_the_result_and_the_command_of_the_clean_form() {
    let clean =
        run("count peg ##...##/##...##/...x.../..xxx../...x.../##.x.##/##...## --json").json(0);
    assert_eq!(clean["solutions"], "4");
    let drawn = "##xxx##\n##xxx##\nxxxoxxx\nxxoooxx\nxxxoxxx\n##xox##\n##xxx##\n";
    run_with_input("count peg --file -", drawn).assert_error(2, "two readings");
    assert_eq!(run_with_input("count peg --file - --marks o,x --json", drawn).json(0), clean);
    let batch = run_with_input(
        "count hip --batch - --marks #,- --solutions-only --csv",
        "#-#-/###-/#--#/---#",
    );
    assert!(batch.out.contains(",128,"), "{batch:?}");
}

#[test]
fn no_name_or_text_of_a_file_steers_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let name = "a\x1B[2J\u{9B}b";
    std::fs::write(folder.path().join(name), "x\x1B]0;title/xx").unwrap();
    for arguments in [
        format!("count hip --file no-{name}"),
        format!("count hip {name}"),
        format!("count hip --batch {name} --csv"),
        format!("count hip --threads {name}"),
        format!("publish --days 1 --archive {name}.sqlite"),
        format!("export --archive {name}.sqlite --out {name}.csv"),
    ] {
        let ran: Ran = command(&arguments)
            .current_dir(&folder)
            .env("CLICOLOR_FORCE", "1")
            .output()
            .unwrap()
            .into();
        let said = ran.out + &ran.err;
        assert!(
            !said.is_empty() && !said.contains(|c: char| c.is_control() && c != '\n'),
            "{said:?}"
        );
    }
}

#[test]
fn each_format_carries_the_count() {
    let document = run(&format!("{SMALL} --solutions-only --json")).answer(0);
    assert_eq!(
        document,
        json!({ "game": "hip", "start": "x.x./xxx./x..x/...x", "solutions": "128" })
    );
    assert!(run(SMALL).out.contains("solutions  128\n"));
    assert!(
        run(&format!("{SMALL} --csv"))
            .out
            .starts_with("pieces,positions,moves,dead_ends,games_ending\n8,1,")
    );
    assert_eq!(run("count peg xx. --by-move --csv").out, "move,solutions\na1-c1,1\n");
    assert_eq!(run("count peg xx. --endings --finish c1 --csv").out, "position,games\n..x,1\n");
}

#[test]
fn a_goal_known_to_be_impossible_has_no_solutions_without_a_sweep() {
    let ran = run("count peg french --solutions-only --json -v");
    assert_eq!((&ran.json(0)["solutions"], ran.err.as_str()), (&json!("0"), ""));
}

#[test]
fn logs_go_to_standard_error_and_only_on_request() {
    assert_eq!(run(&format!("{SMALL} --json")).err, "");
    let from_environment: Ran =
        command(&format!("{SMALL} --json")).env("RUST_LOG", "info").output().unwrap().into();
    for ran in [run(&format!("{SMALL} --json -v")), from_environment] {
        assert_eq!(ran.json(0)["solutions"], "128");
        assert!(ran.err.contains("layer 8"), "{ran:?}");
    }
    let misspelt: Ran = command(SMALL).env("RUST_LOG", "hiptrix=loud").output().unwrap().into();
    assert!(
        misspelt.code == Some(0) && misspelt.err.contains("RUST_LOG is ignored"),
        "{misspelt:?}"
    );
}

#[test]
fn help_has_examples_and_completions_know_the_flags() {
    for name in ["", "count", "solve", "check"] {
        assert!(run(&format!("{name} --help")).out.contains("Examples:"));
    }
    assert!(run("completions bash").out.contains("--by-move"));
}

#[test]
fn a_long_job_shows_signs_of_life_and_exits_with_130_when_interrupted() {
    // No machine finishes a count on this board.
    let board = format!("xxx.xxxx{}", "/xxxxxxxx".repeat(7));
    let log = tempfile::NamedTempFile::new().unwrap();
    let file = log.reopen().unwrap();
    let mut count = command(&format!("count peg {board} --no-estimate --threads 1 --memory 32MiB"));
    let mut count = Process(count.env("HIPTRIX_TEST_TICK_MS", "10").stderr(file).spawn().unwrap());
    let said = || std::fs::read_to_string(&log).unwrap();
    eventually("it says that it spills", || said().contains("spilling to"));
    eventually("it reports on a layer", || {
        said().lines().any(|line| line.starts_with("layer ") && line.contains("in memory"))
    });
    count.signal(Signal::SIGINT);
    assert_eq!(count.exit_code(), Some(130));
}

#[test]
fn standard_input_serves_one_option() {
    for (line, input) in [
        ("check hip --file - --moves -", "xx/x."),
        ("count mathrix --batch - --house-rules -", "+25"),
    ] {
        run_with_input(line, input).assert_error(2, "both be standard input");
    }
}
