use hiptrix_play::GameKind;
use hiptrix_print::{Brand, Design, Document, Item, Layout};

use crate::common::{
    STANDARD_HIP, assert_in_order, length, mixture, named, won_deal, words, words_of, written,
};

fn answer(item: Item) -> String {
    words_of(&Document::answer(&item, 500.0, &Brand::default()).unwrap().svg()).concat()
}

#[test]
fn a_key_numbers_every_move_in_order() {
    let items = mixture();
    let mut expected = Vec::new();
    for item in &items {
        expected.push(item.start.id());
        let dash = if item.start.rules().is_some() { "−" } else { "-" };
        let printed = item.line.iter().map(|words| words.replace('-', dash));
        expected.extend(printed.zip(1..).map(|(words, n)| format!(" {n}. {words}")));
    }
    assert!(expected.len() > 60);
    let key = words(Layout::AnswerKey, &items, &Design::default()).concat();
    assert_in_order(&key, &expected.iter().map(String::as_str).collect::<Vec<_>>());
}

#[test]
fn a_move_of_hip_shows_each_square_and_each_capture() {
    let item = written(GameKind::Hip, STANDARD_HIP, &["c3-b3"]);
    let svg = Document::answer(&item, 500.0, &Brand::default()).unwrap().svg();
    assert_eq!(svg.matches("stroke=\"#0072b2\"").count(), 2);
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let board = named(svg.root(), "rect").nth(1).unwrap();
    let cell_of = |piece| {
        let cell = length(board, "width") / 6.0;
        let file = (length(piece, "cx") - length(board, "x")) / cell;
        let rank = 6.0 - (length(piece, "cy") - length(board, "y")) / cell;
        format!("{}{}", char::from(b'a' + file as u8), rank as u8 + 1)
    };
    let is_crossed = |piece: &roxmltree::Node| piece.attribute("stroke") == Some("#d55e00");
    let mut crossed: Vec<String> =
        named(svg.root(), "circle").filter(is_crossed).map(cell_of).collect();
    crossed.sort();
    assert_eq!(crossed, ["b1", "f3"]);
}

#[test]
fn a_step_keeps_its_dash_and_loses_its_own_number() {
    for (typed, printed) in [("c3–b3", "1. c3–b3 "), ("1) C3 - B3 # good", "1. c3-b3 ")] {
        let answer = answer(written(GameKind::Hip, STANDARD_HIP, &["# a note", typed]));
        assert!(answer.starts_with(printed), "{answer}");
    }
}

#[test]
fn an_equation_comes_with_the_cells_that_it_spells_in_its_own_order() {
    // `4=4` would be the simplest way to take c2.
    let line = ["4=2+2 [c2]", "[a2]"];
    let answer = answer(written(GameKind::Mathrix, "224/..4", &line));
    assert!(answer.ends_with("1. 4=2+2 [c2] c2 b2 a2 2. 2=2 [a2] a2 b2"), "{answer}");
}

#[test]
fn a_discovery_is_starred_and_explained_and_a_routine_equation_is_not() {
    let found = written(GameKind::Mathrix, "323", &["3!÷2=3 [a1]"]);
    let key = |item| words(Layout::AnswerKey, &[item], &Design::default()).concat();
    assert_in_order(&key(found), &["★ marks a discovery", "1. ★ 3!÷2=3 [a1]"]);
    assert!(!key(won_deal()).contains('★'));
}

#[test]
fn an_answer_by_itself_keeps_to_a_column() {
    for item in mixture() {
        let svg = Document::answer(&item, 255.0, &Brand::default()).unwrap().svg();
        let svg = roxmltree::Document::parse(&svg).unwrap();
        assert!(
            length(named(svg.root(), "rect").next().unwrap(), "width") <= 255.01,
            "{}",
            item.start
        );
        assert!(
            named(svg.root(), "text").all(|text| length(text, "font-size") >= 7.0),
            "{}",
            item.start
        );
    }
}

#[test]
fn coins_are_numbered_in_order_of_removal() {
    let item = written(GameKind::Mathrix, "555", &["5=5 [c1]", "5=5 [a1]"]);
    let svg = Document::answer(&item, 500.0, &Brand::default()).unwrap().svg();
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let places = |words| {
        let texts = named(svg.root(), "text").filter(|text| text.text() == Some(words));
        texts.map(|text| length(text, "x")).collect::<Vec<_>>()
    };
    let coins = places("5");
    // The rank's label is a 1 too, and comes first.
    assert!(places("1")[1] > coins[2]);
    assert!((coins[0]..coins[1]).contains(&places("2")[0]));
}

#[test]
fn a_line_that_is_unreadable_or_illegal_is_an_error_in_every_layout() {
    for (line, cause) in [("c3-?3", "cannot draw the answer of h1-66-"), ("c3-a6", "move 1")] {
        let item = written(GameKind::Hip, STANDARD_HIP, &[line]);
        let pages = |layout| Document::new(layout, std::slice::from_ref(&item), &Design::default());
        for document in [
            Document::answer(&item, 500.0, &Brand::default()),
            pages(Layout::AnswerKey),
            pages(Layout::Booklet),
        ] {
            let error = document.err().expect("it is refused").to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
