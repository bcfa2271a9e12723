//! `--batch`: each line's answer is the one that it would have had alone.

use serde_json::{Value, json};

use crate::support::{Ran, assert_includes, run, run_with_input};

const HIP: &str = "x.x./xxx./x..x/...x";

fn documents(ran: &Ran) -> Vec<Value> {
    ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_answer_is_that_of_a_single_call_and_a_bad_line_stops_nothing() {
    for (question, lines) in [
        ("count hip --winning --by-length", [HIP, "xq/..", "xx/xx"]),
        ("solve hip --all --limit 3", ["xx/xx", "h1-66-0", HIP]),
        ("solve mathrix --rules powers", ["101455/043233/225251/441030", "1/22", "35"]),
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
