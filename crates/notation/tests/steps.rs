use hiptrix_notation::{Cell, read_steps};

#[track_caller]
fn assert_read(expected: &str, texts: &[&str]) {
    for text in texts {
        let read = read_steps(text)
            .map(|steps| steps.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "));
        assert_eq!(read.as_deref(), Ok(expected), "{text:?}");
    }
}

#[test]
fn a_cell_is_a_letter_and_a_rank_up_to_99() {
    assert_eq!(" C3 ".parse(), Ok(Cell { file: 2, rank: 2 }));
    assert_eq!("z99".parse(), Ok(Cell { file: 25, rank: 98 }));
    for text in ["", "c", "3c", "c0", "c100", "c+3", "é3", "c3x"] {
        assert!(text.parse::<Cell>().is_err(), "{text}");
    }
}

#[test]
fn any_joiner_makes_a_move() {
    assert_read(
        "c3-b3",
        &[
            "C3–B3", "c3—b3", "c3 - b3", "c3b3", "c3 b3", "c3xb3", "c3->b3", "c3→b3", "c3 to b3",
            "c3,b3",
        ],
    );
}

#[test]
fn numbering_titles_and_comments_are_skipped() {
    assert_read(
        "c3-b3 d2-d4",
        &[
            "1. c3-b3 2. d2-d4",
            "1) c3-b3\r\n2) d2-d4",
            "Move 1: c3-b3\nMove #2: d2-d4",
            "- c3-b3\n- d2-d4",
            "c3 b3, d2 d4",
            "Solution ending on d4\n-----\nc3-b3 (takes b1, f3)\n# next\nd2-d4 # takes a1 a2\n2 moves",
            "#1 c3-b3 #2 d2-d4",
        ],
    );
}

#[test]
fn a_chain_is_a_step_for_each_link() {
    assert_read("d2-d4 d4-d6", &["d2-d4-d6", "d2xd4xd6", "d2d4d6"]);
}

#[test]
fn a_header_picks_the_columns() {
    assert_read(
        "c3-b3 d2-d4",
        &[
            "number,move,captures,remaining\n1,c3-b3,b1 f3,16\n2,d2-d4,d3,15\n,,,",
            "number,move\n#VALUE!,c3-b3\n2,d2-d4",
            "number,move,number,move\n1,c3-b3,2,d2-d4",
            "from,to,from,to\nc3,b3,d2,d4",
            "from,to,move\nc3,b3,c3-b3\nd2,d4,d2-d4",
            "sep=;\nTo;From\nb3;c3\nd4;d2",
            "#,\"captures\",\"move\"\n1,\"b1,f3\",\"c3-b3\"\n2,d3,d2-d4",
            "| move | captures |\n|---|---|\n| c3-b3 | b1 f3 |\n| d2-d4 | d3 |",
        ],
    );
}

#[test]
fn an_empty_list_has_no_steps() {
    assert_read("", &["", "\r\n", "# none yet", "number,move\n"]);
}

#[test]
fn a_damaged_move_is_never_skipped() {
    for line in [
        "c3-",
        "c3",
        "-b3",
        "c3-bb",
        "cc-bb",
        "33-b3",
        "c3 too b3",
        "c0-b3",
        "2.",
        "2. oops",
        "Move 2: pass",
        "d2 d4 d6",
        "c3-b3 b1 f3",
        "c3-b3xb1",
        "c3-b3 (oops",
    ] {
        for (number, text) in [(1, format!("{line}\nd2-d4")), (2, format!("d2-d4\n{line}"))] {
            let message = read_steps(&text).expect_err(&text).to_string();
            assert!(message.starts_with(&format!("line {number} (`{line}`)")), "{message}");
        }
    }
    for text in [
        "c3-b3\nlost\nd2-d4",
        "only words",
        "#REF!,c3-b3\n2,d2-d4",
        "number,move\n1,",
        "from,to\nd2,d4\nfthree,d3",
        "number,move\n1,c3-b3,d2-d4",
    ] {
        assert!(read_steps(text).is_err(), "{text}");
    }
}

#[test]
fn text_that_holds_a_move_is_never_skipped() {
    for text in [
        "(d1,c2)\n(a2,b1)",
        "(d1-c2) (a2-b1)",
        "c3-b3 (d1-c2)",
        "Moves: (d1,c2)",
        "# 1 d2-d4 # 2 f3-d3",
        "c3-b3 # then d1 to c2",
        "c3-b3\n# d1 c2",
        "from,to,move\nd2,d4,f3-d3",
        "move,reply\nc3-b3,d1-c2",
    ] {
        let message = read_steps(text).expect_err(text).to_string();
        assert!(message.contains("holds a move"), "{message}");
    }
    assert_read("c3-b3", &["Solution (d4)\nc3-b3 (b1, f3)\n(takes b1, f3)"]);
}

#[test]
fn numbered_holes_are_refused_with_the_way_to_write_cells() {
    for text in
        ["42 → 44\n63 → 43", "5->17, 12->10", "(4,1) (3,2)", "(3,1) to (3,3)", "1. 4-16", "5/17"]
    {
        let message = read_steps(text).expect_err(text).to_string();
        assert!(message.contains("holes are numbered in many ways"), "{message}");
    }
}

#[test]
fn a_label_may_lead_the_list() {
    assert_read("d1-c2 a2-b1", &["Solution: d1-c2, a2-b1", "My try 2: 1. d1-c2\n2. a2-b1"]);
    for text in ["Captured: b1 f3", "Solution: d1-c2\nAnother: a2-b1"] {
        assert!(read_steps(text).is_err(), "{text}");
    }
}

#[test]
fn a_drawn_board_points_to_csv() {
    let text = "1. a1-b1  2. b1-b2\n2  x .    2  x @\n1  - @    1  . -\n   a b       a b\n1. a1-b1";
    assert_eq!(read_steps(text).unwrap_err().cause, hiptrix_notation::Cause::BoardAmongMoves);
}
