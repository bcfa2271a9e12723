//! `--batch`: each line's answer is the one that it would have had alone.

use serde_json::{Value, json};

use crate::support::{Ran, assert_includes, command, run, run_with_input};

const HIP: &str = "x.x./xxx./x..x/...x";

fn documents(ran: &Ran) -> Vec<Value> {
    ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_answer_is_that_of_a_single_call_and_a_bad_line_stops_nothing() {
    for (question, lines) in [
        ("count hip --winning --by-length", [HIP, "xq/..", "xx/xx"]),
        ("solve hip --all --limit 3", ["xx/xx", "h1-66-0", HIP]),
        ("solve mathrix --rules powers", ["101455/043233/225251/441030", "1/22", "35/"]),
        ("grade hip", [HIP, "?", "xx/xx"]),
    ] {
        let ran = run_with_input(&format!("{question} --batch - --json"), lines.join("\n\n"));
        assert_eq!((ran.code, documents(&ran).len()), (Some(2), 3), "{ran:?}");
        for ((number, line), found) in [1, 3, 5].into_iter().zip(lines).zip(documents(&ran)) {
            let mut alone: Value =
                serde_json::from_str(&run(&format!("{question} {line} --json")).out).unwrap();
            if let Some(message) = alone["error"]["message"].as_str() {
                alone["error"]["message"] =
                    json!(message.replace("line 1", &format!("line {number}")));
            }
            alone["input_line"] = json!(number);
            alone["input"] = json!(line);
            assert_eq!(found, alone);
        }
    }
}

#[test]
fn answers_keep_the_order_of_the_file_on_any_threads() {
    let lines: Vec<String> =
        (0..600).map(|n| format!("{}{}{}/{}", n % 6, n / 6 % 6, n / 36 % 6, "123")).collect();
    let on = |threads| {
        run_with_input(
            &format!("solve mathrix --batch - --json --threads {threads}"),
            lines.join("\n"),
        )
    };
    let ran = on(5);
    assert_eq!(
        Vec::from_iter(documents(&ran).iter().map(|answer| answer["start"].as_str().unwrap())),
        lines
    );
    assert_eq!((ran.code, ran.out), (Some(1), on(1).out));
}

#[test]
fn ids_comments_and_any_line_breaks_are_read() {
    let id = run(&format!("grade hip {HIP} --json")).json(0)["id"].as_str().unwrap().to_owned();
    let text = format!("\u{feff}# Two starts\r\n{id} \r\r\"{HIP}\"\r\n");
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let ran = run_with_input("count hip --batch - --json", bytes);
    assert_eq!(ran.code, Some(0), "{ran:?}");
    let answer = json!({ "start": HIP, "solutions": "128" });
    assert_includes(&documents(&ran).into(), &json!([answer, answer]), "");
}

#[test]
fn csv_has_a_row_for_each_line_and_runs_no_formula() {
    let ran =
        run_with_input("count hip --solutions-only --batch - --csv", format!("{HIP}\n=1+q\n"));
    let rows: Vec<&str> = ran.out.lines().collect();
    assert_eq!(rows[..2], ["input_line,input,solutions,error", &format!("1,{HIP},128,")]);
    assert!(rows[2].starts_with("2, =1+q,,") && rows.len() == 3, "{ran:?}");
}

#[test]
fn what_a_batch_cannot_do_is_refused() {
    for (arguments, input, cause) in [
        ("solve hip --batch -", "\n \n", "no position"),
        ("solve hip --batch /no/such/file", "", "cannot read"),
        ("solve hip --batch - --plot a.svg", HIP, "cannot be used with"),
        ("grade hip xx/xx --batch -", HIP, "cannot be used with"),
        ("solve hip --batch - --rules powers", HIP, "has no --rules"),
        ("solve hip --batch - --table /no/such/table", HIP, "cannot be read"),
        ("count hip --batch - --workers 2", HIP, "in this process"),
        ("count hip --batch - --by-move", HIP, "need --json"),
    ] {
        run_with_input(arguments, input).assert_error(2, cause);
    }
}

fn solutions(text: &str) -> Vec<String> {
    let ran = run_with_input("count hip --solutions-only --batch - --json", text);
    let found = |answer: Value| {
        let result = answer.get("solutions").unwrap_or(&answer["error"]["message"]);
        format!("{}: {}", answer["input_line"], result.as_str().unwrap())
    };
    documents(&ran).into_iter().map(found).collect()
}

#[test]
fn drawn_boards_are_parted_by_blank_lines() {
    let drawn = "x.x.\nxxx.\nx..x\n...x\n\nSecond\n.xx.\nx.xx\n.x.x\nxx..\n";
    assert_eq!(solutions(drawn), ["1: 128", "6: 1086"]);
    assert_eq!(solutions("xx./\nx.x/\n"), ["1: 1", "2: 1"]);
    assert_eq!(solutions("x\t\tx\n\t\t\nx\tx\t\n\n").len(), 1);
    for rows in ["x.x.\n\nxxx.\n", "Position\nx.x.\nxxx.\n", "id,board\n1,xx/xx\n10,xx/xx"] {
        assert!(solutions(rows).iter().all(|answer| answer.contains("a part of one")), "{rows}");
    }
    assert_eq!(solutions(&format!("{drawn}\nPosition\n{drawn}")).len(), 4);
    for unclear in ["x.x.\nxxx.\nx..x\n", "xx/xx\nx.x.\nxxx.\n"] {
        assert!(solutions(unclear).pop().unwrap().contains("one drawn board, or a position each"));
    }
}

#[test]
fn a_table_gives_its_position_or_id_column() {
    let other = ".xx./x.xx/.x.x/xx..";
    assert_eq!(
        solutions(&format!("name,position\nfirst,{HIP}\nsecond,{other}")),
        ["2: 128", "3: 1086"]
    );
    assert_eq!(solutions(&format!("| position |\n|---|\n| {HIP} |")), ["3: 128"]);
    let saved = format!(
        "sep=;\r\nWeek 1;;\r\nID;Position;Note\r\n1;{HIP};\"two\r\nlines\"\r\n;;\r\n2;{other};5\" wide\r\n3;;\r\n"
    );
    let found = solutions(&saved);
    assert_eq!(found[..2], ["4: 128", "7: 1086"]);
    assert!(found[2].starts_with("8: "), "{found:?}");
}

#[test]
fn the_csv_of_generate_is_a_batch_with_its_own_rules() {
    let made = "generate mathrix --grade easy --board 3x4 --rules sums --count 2 --seed 1";
    let csv = run(&format!("{made} --csv")).out;
    let puzzles = run(&format!("{made} --json")).json(0)["puzzles"].clone();
    let graded = documents(&run_with_input("grade mathrix --batch - --json", &csv));
    assert_eq!(graded.len(), 2);
    for (answer, puzzle) in graded.iter().zip(puzzles.as_array().unwrap()) {
        assert_eq!((&answer["id"], &answer["rules"]), (&puzzle["id"], &json!("sums")));
    }
    let edited = csv.replacen(puzzles[0]["position"].as_str().unwrap(), "11/22", 1);
    let ran = run_with_input("grade mathrix --batch - --csv", edited);
    assert!(ran.out.contains("id is of another game, position or rule set"), "{ran:?}");
}

#[test]
fn a_control_character_spoils_only_its_own_line() {
    let found = solutions(&format!("{HIP}\n\nxx/\x07xx\n{HIP}\n"));
    assert_eq!([&found[0], &found[2]], ["1: 128", "4: 128"]);
    assert!(found[1].starts_with("3: line 3 (") && found[1].contains("control character"));
    let binary = "PK\x03\x04/\n".repeat(6);
    run_with_input("count hip --batch -", binary).assert_error(2, "binary file");
}

#[test]
fn endings_come_whole_and_in_order() {
    let ran = run_with_input(
        "count hip --endings --batch - --json --threads 3",
        format!("{HIP}\n").repeat(9),
    );
    let alone = run(&format!("count hip {HIP} --endings --json")).json(0);
    assert_eq!(documents(&ran).len(), 9);
    for (answer, line) in documents(&ran).iter().zip(1..) {
        assert_eq!((&answer["input_line"], &answer["endings"]), (&json!(line), &alone["endings"]));
    }
}

#[test]
fn a_batch_that_cannot_be_copied_is_a_failure_and_not_bad_input() {
    let mut counting = command("count hip --batch -");
    let ran = Ran::from(counting.env("TMPDIR", "/no/such/folder").output().unwrap());
    ran.assert_error(3, "cannot use a temporary copy of the batch");
}
