use hiptrix_notation::read_removals;

#[track_caller]
fn assert_moves(expected: &[&str], texts: &[&str]) {
    for text in texts {
        let removals = read_removals(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(
            removals.iter().map(ToString::to_string).collect::<Vec<_>>(),
            expected,
            "{text:?}"
        );
    }
}

#[test]
fn the_cell_may_stand_on_either_side() {
    assert_moves(&["[e1]", "[a2]"], &["[e1] [a2]", "e1\nA2", "1 e1 2: a2", "e1, a2."]);
    assert_moves(
        &["5-4=1 [e4]"],
        &[
            "5-4=1[E4]",
            "5-4=1 [ e4 ]",
            "5-4=1 (e4)",
            "5-4=1 e4",
            "e4: 5-4=1",
            "[e4] 5-4=1",
            "\u{FEFF}5-4=1 ［ｅ４］",
            "'5-4=1,e4",
        ],
    );
}

#[test]
fn an_equation_is_never_altered() {
    for equation in [
        "2² = 4",
        "√4 × 1 = 2",
        "4:2=2",
        "|1 - 3| = 2",
        "c(5,2) = p(5,2) ÷ 2!",
        "[3-1] = 2",
        "(0 + 3)^0 = 1",
        "3 x2 = 3!",
        "-1 = 0 - 1",
        "1 - 1 = 0",
        "2.5 = 5/2",
        "4: 2 = 2",
        "2 • 2 = 4",
        "\\frac{4}{2}\\,=\\,2",
        "½×4=2",
    ] {
        let clean = format!("{equation} [e2]");
        assert_moves(
            &[&clean],
            &[&clean, &format!("e2: {equation}"), &format!("7. {equation} e2")],
        );
    }
    for moves in [["1 - 1 = 0 [a1]", "2 - 2 = 0 [b1]"], ["1:1=1 [a1]", "4:2=2 [b1]"]] {
        assert_moves(&moves, &[&moves.join("\n")]);
    }
}

#[test]
fn numbering_titles_and_tables_are_understood() {
    assert_moves(
        &["4:2=2 [d4]", "-1=0-1 [e1]"],
        &[
            "4:2=2 [d4] -1=0-1 [e1]",
            "1. d4: 4:2=2 2. e1: -1=0-1",
            "My game\n\n 1) 4:2=2 [d4]  # a=b\nMove 2: -1=0-1 [e1]\nSolved in 2 moves.",
            "#1 4:2=2 [d4] #2 -1=0-1 [e1]",
            "1: 4:2=2 [d4]\n2: -1=0-1 [e1]",
            "1 4:2=2 [d4]\n2 -1=0-1 [e1]",
            "Solution: 4:2=2 d4; -1=0-1 e1",
            "number,move,captures,remaining\n1,\"4:2=2 [d4]\",d4,11\n2, -1=0-1 [e1],e1,10\n,,,",
            "Cell;Equation\nd4;4:2=2\ne1;'-1=0-1",
            "move\tequation\tcell\n1\t4:2=2\t[d4]\n2\t-1=0-1\te1",
        ],
    );
    assert_moves(&["C(5,2)=P(5,2)÷2 [e2]"], &["number,move\n13,\"C(5,2)=P(5,2)÷2 [e2]\""]);
    assert_moves(&[], &["", "# none", "number,move"]);
}

#[test]
fn a_damaged_move_is_never_skipped() {
    for line in [
        "5-4=1",
        "cos(0) = 1",
        "5-4=1 [e]",
        "5-4=1e4",
        "5-4 [e4]",
        "2.",
        "2. oops",
        "Remove e4",
        "4=4 [a1] 5=5",
        "4=4 a1 5=5 [f4]",
        "4=4 [a1] # 5=5 [f4]",
        "#NAME?",
    ] {
        for (number, text) in [(1, format!("{line}\n3=3 [f3]")), (2, format!("3=3 [f3]\n{line}"))] {
            let message = read_removals(&text).expect_err(&text).to_string();
            assert!(message.starts_with(&format!("line {number} (`{line}`)")), "{message}");
        }
    }
    for text in
        ["e1\nlost\ne2", "only words", "equation,cell\n4=4,", "number,move\n1,c(5,2)=5+5 [e2]"]
    {
        assert!(read_removals(text).is_err(), "{text}");
    }
}

#[test]
fn long_lines_are_read_or_refused_whole() {
    let long = |unit: &str| read_removals(&unit.repeat(100_000));
    for unit in ["[ e", "1 ", "a", "#N/A", "(", "move "] {
        assert!(long(unit).is_err(), "{unit}");
    }
    for unit in ["e1 ", "1=1 e1,"] {
        assert_eq!(long(unit).unwrap().len(), 100_000, "{unit}");
    }
}
