use hiptrix_notation::{Cell, read_deal};

const DEAL: &str = "101455/043233/225251/441030";

#[track_caller]
fn assert_deal(expected: &str, texts: &[&str]) {
    for text in texts {
        assert_eq!(read_deal(text).map(|deal| deal.to_string()), Ok(expected.into()), "{text:?}");
    }
}

#[test]
fn coins_have_their_values() {
    let deal = read_deal("n5/.A").unwrap();
    let coins: Vec<_> = deal.cells().map(|(_, coin)| coin).collect();
    assert_eq!(coins, [None, Some(1), Some(0), Some(5)]);
    assert_eq!(deal.get(Cell { file: 1, rank: 1 }), Some(Some(5)));
    assert_deal("1011/2345", &["a n a 1\n2 3 4 5", "a,n,a,a\n2,3,4,5"]);
    assert_deal("2.0/.4.", &["2.0\n.4.", "2-0/_4·", "2,,0\n,4,", "2.0;;0.0\n;4.0;"]);
    assert_deal("1/1", &["1\na"]);
}

#[test]
fn titles_and_padding_are_skipped() {
    let sheet = ",,,,,,\n,1,0,1,4,5,5\n,0,4,3,2,3,3\n,2,2,5,2,5,1\n,4,4,1,0,3,0\n,,,,,,";
    assert_deal(DEAL, &[sheet, "101455,,\n'043233,,\n225251,,\n441030,,"]);
    for title in [
        "Deal 12",
        "Saved 2026-12-31",
        "0 legal moves, leaving 24 coins. The game goes on, with 22 moves",
        "Mathrix 2025-01-31",
        "# deal 123450",
        "4x6",
    ] {
        assert_deal(DEAL, &[&format!("{title}\n{}", DEAL.replace('/', "\n"))]);
    }
}

#[test]
fn rank_labels_need_letters_a_separator_or_a_wider_gap() {
    assert_deal("234/105", &["234\n105", "a b c\n2 3 4\n1 0 5"]);
    assert_deal(
        "34/05",
        &[
            "2 | 3 4\n1 | 0 5",
            "2  3 4\n1  0 5",
            "1: 05\n2: 34",
            "3 4 | 2\n0 5 | 1",
            "  a b\n2 3 4\n1 0 5",
            ",a,b\n2,3,4\n1,0,5",
            "a,b,rank\n3,4,2\n0,5,1",
            "| |a|b|\n|---|---|---|\n|2|3|4|\n|1|0|5|",
        ],
    );
    assert_deal("../05", &[",a,b\n2,,\n1,0,5"]);
}

#[test]
fn a_doubtful_deal_is_refused_with_its_cause() {
    for (text, cause) in [
        ("101/073", "row 2 (`073`): `7` is not a mark"),
        ("N/A,0,1,4\n1,2,3,4", "`N/A` is not a mark"),
        ("NaN,0,1,4\n1,2,3,4", "`NaN` is not a mark"),
        ("1014552/0432331", "the largest is 6x6"),
        ("1/2/3/4/5/0/1", "the largest is 6x6"),
        ("101455043233225251441030", "put / between rows"),
        ("101455\n43233\n225251", "leading zero"),
        ("43233\n101455", "leading zero"),
        ("101455\n 43233", "leading zero"),
        ("2|3|4\n1|0|5", "labels or cells"),
        ("3 1 0\n2 4 4\n1 5 0", "labels or cells"),
        ("0,1,2\n4,4,1\n5,0,3", "labels or cells"),
        ("1,2\n3,4\n,", "row of empty cells"),
        ("4,2,,4,4\n3,4,,1,0", "blank column"),
        ("Deal\n----\n1234\n0123", "underline"),
        ("  1\n3 2 3\n  4", "not in line"),
        ("[code]101455\n043233", "row or a title"),
        ("null ace null\n1 2 3", "row or a title"),
        ("1 0 oops 4\n1 2 3 4", "row or a title"),
    ] {
        let message = read_deal(text).expect_err(text).to_string();
        assert!(message.contains(cause), "{text:?}: {message}");
    }
}
