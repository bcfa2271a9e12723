use hiptrix_play::{GameKind, Grade, RuleSet};
use hiptrix_print::{Brand, Design, Document, Item, Layout};

use crate::common::{
    STANDARD_HIP, hip, length, mathrix, mixture, named, svg, won_deal, words, words_of, written,
};

fn worksheet(items: &[Item]) -> Vec<String> {
    words(Layout::Worksheet, items, &Design::default())
}

#[test]
fn a_worksheet_does_not_depend_on_the_answers() {
    let items = mixture();
    let blank: Vec<_> =
        items.iter().map(|item| Item { line: Vec::new(), ..item.clone() }).collect();
    let [with, without] = [items, blank]
        .map(|items| Document::new(Layout::Worksheet, &items, &Design::default()).unwrap());
    assert!(with.svg() == without.svg());
    assert!(with.pdf() == without.pdf());
}

#[test]
fn only_an_easy_deal_marks_the_coin_that_its_line_leaves() {
    let sheet = |grade| {
        let items = [Item { grade: Some(grade), ..won_deal() }];
        svg(Layout::Worksheet, &items, &Design::default())
    };
    let [easy, medium] = [Grade::Easy, Grade::Medium].map(sheet);
    assert_eq!(
        [&easy, &medium].map(|sheet| words_of(sheet)[0].contains("double ring")),
        [true, false]
    );
    assert!([&easy, &medium].iter().all(|sheet| sheet.contains("Plan from the end")));
    assert_eq!(easy.matches("<circle").count(), medium.matches("<circle").count() + 1);

    let easy = roxmltree::Document::parse(&easy).unwrap();
    let circles = Vec::from_iter(
        named(easy.root(), "circle").map(|each| ["cx", "cy"].map(|name| length(each, name))),
    );
    let [.., _c1, _a2, b2, _c2, ring] = circles[..] else { panic!("there are four coins") };
    assert_eq!(ring, b2);
}

#[test]
fn hip_has_a_spare_grid_for_each_move_unless_more_puzzles_are_asked_for() {
    let items = vec![written(GameKind::Hip, "x.x.../.x.x../x...../...x../....../x....x", &[]); 6];
    let grids = |per_page| {
        let svg = svg(Layout::Worksheet, &items, &Design { per_page, ..Design::default() });
        let svg = roxmltree::Document::parse(&svg).unwrap();
        named(svg.root(), "rect").filter(|grid| grid.attribute("stroke") == Some("#999999")).count()
    };
    assert_eq!([None, Some(2), Some(6)].map(grids), [6 * 5, 6 * 5, 0]);
}

#[test]
fn there_is_a_numbered_line_for_each_move_of_the_longest_solution() {
    // The standard start's solutions have from 8 to 15 moves.
    for (item, lines) in [
        (mathrix(3, 4, RuleSet::Sums), 11),
        (mathrix(4, 6, RuleSet::Classic), 23),
        (written(GameKind::Mathrix, "224/..4", &[]), 3),
        (written(GameKind::Hip, STANDARD_HIP, &[]), 15),
    ] {
        let numbers: Vec<String> = (1..=lines).map(|number| number.to_string()).collect();
        let before_the_credit = format!(
            " {} {} is by",
            numbers.join(" "),
            Brand::default().game_name(item.start.game())
        );
        assert!(worksheet(&[item])[0].contains(&before_the_credit), "{before_the_credit}");
    }
}

#[test]
fn a_worksheet_and_its_key_head_each_puzzle_alike() {
    let items = [hip(6, 6), Item { grade: None, date: None, ..mathrix(4, 6, RuleSet::Powers) }];
    for layout in [Layout::Worksheet, Layout::AnswerKey] {
        let page = &words(layout, &items, &Design::default())[0];
        let [first, second] = items.each_ref().map(|item| item.start.id());
        assert!(page.starts_with("Hip Solitaire and The Mathrix"));
        assert!(page.contains(&format!("1. Hip Solitaire {first} medium · 2027-01-04")));
        assert!(page.contains(&format!("2. The Mathrix {second} powers rules")));
        assert!(page.contains("Mark Thompson") && page.contains("Clark D. Rodeffer"));
    }
}

#[test]
fn a_game_is_explained_on_its_first_page_and_recalled_on_the_others() {
    let mut items = vec![hip(6, 6); 4];
    items.extend(vec![mathrix(3, 4, RuleSet::Arithmetic); 4]);
    items.extend([hip(6, 6), mathrix(4, 6, RuleSet::Classic)]);
    let pages =
        words(Layout::Worksheet, &items, &Design { per_page: Some(4), ..Design::default() });
    let has = |words| pages.iter().map(|page| page.contains(words)).collect::<Vec<_>>();
    assert_eq!(has("tilted"), [true, false, false]);
    assert_eq!(has("factorial"), [false, true, false]);
    assert_eq!(has("floor"), [false; 3]);
    assert_eq!(has("page\u{a0}1"), [false, false, true]);
    assert_eq!(has("page\u{a0}2"), [false, false, true]);
    assert_eq!(has("Name"), [true; 3]);
    assert_eq!(has("Page 2 of 3"), [false, true, false]);
    assert_eq!(has("10. The Mathrix"), [false, false, true]);
}

#[test]
fn a_sheet_of_sums_names_no_other_operation_and_no_other_game() {
    for page in worksheet(&vec![mathrix(3, 4, RuleSet::Sums); 5]) {
        assert!(page.contains("true"));
        for word in ["÷", "equation", "absolute", "Hip"] {
            assert!(!page.contains(word), "{word} in {page}");
        }
    }
}
