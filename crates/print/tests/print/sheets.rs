use hiptrix_play::RuleSet;
use hiptrix_print::{Item, Paper, Sheet, pdf, svg};

use crate::common::{hip, mathrix, mixture, texts};

fn pages(sheet: Sheet, items: &[Item]) -> Vec<String> {
    texts(&svg(sheet, items, Paper::A4)).iter().map(|page| page.join(" ")).collect()
}

#[test]
fn worksheet_does_not_depend_on_the_lines() {
    let items = mixture();
    let blank: Vec<_> =
        items.iter().map(|item| Item { line: Vec::new(), ..item.clone() }).collect();
    assert!(svg(Sheet::Worksheet, &items, Paper::A4) == svg(Sheet::Worksheet, &blank, Paper::A4));
    assert!(pdf(Sheet::Worksheet, &items, Paper::A4) == pdf(Sheet::Worksheet, &blank, Paper::A4));
}

#[test]
fn key_numbers_every_move_in_order() {
    let items = mixture();
    let key = pages(Sheet::AnswerKey, &items).concat();
    assert!(key.contains("Any legal line wins"));
    let mut rest = key.as_str();
    for item in &items {
        rest = rest.split_once(&item.start.id()).unwrap().1;
        for (words, number) in item.line.iter().zip(1..) {
            rest = &rest[rest.find(&format!(" {number}. {words} ")).unwrap()..];
        }
    }
}

#[test]
fn both_sheets_head_each_puzzle_alike() {
    let items = [hip(6, 6), Item { grade: None, date: None, ..mathrix(4, 6, RuleSet::Powers) }];
    for sheet in [Sheet::Worksheet, Sheet::AnswerKey] {
        let page = &pages(sheet, &items)[0];
        assert!(
            page.contains(&format!("1. Hip Solitaire medium · 2027-01-04 {}", items[0].start.id()))
        );
        assert!(page.contains(&format!("2. The Mathrix {} powers rules", items[1].start.id())));
        assert!(page.contains("Mark Thompson") && page.contains("Clark D. Rodeffer"));
    }
}

#[test]
fn each_page_has_the_rules_of_its_own_puzzles() {
    let mut items = vec![hip(6, 6); 6];
    items.extend(vec![mathrix(4, 6, RuleSet::Arithmetic); 4]);
    items.extend([hip(6, 6), mathrix(4, 6, RuleSet::Classic)]);
    let pages = pages(Sheet::Worksheet, &items);
    let has = |words| pages.iter().map(|page| page.contains(words)).collect::<Vec<_>>();
    assert_eq!(has("tilted"), [true, false, true]);
    assert_eq!(has("× ÷"), [false, true, true]);
    assert_eq!(has("factorial"), [false, false, true]);
    assert_eq!(has("floor"), [false; 3]);
    assert_eq!(has("Name"), [true; 3]);
    assert_eq!(has("Page 2 of 3"), [false, true, false]);
    assert_eq!(has("12. The Mathrix"), [false, false, true]);
}

#[test]
fn a_sheet_of_sums_names_no_other_operation() {
    let page = &pages(Sheet::Worksheet, &[mathrix(3, 4, RuleSet::Sums)])[0];
    assert!(page.contains("+ and −") && !page.contains('÷'));
}

#[test]
fn markup_is_escaped_and_unprintable_characters_are_replaced() {
    let markup = "</text><b a=\"&amp;\">]]>";
    let item = Item {
        date: Some(markup.to_owned()),
        line: vec![markup.to_owned(), "a\0\n\u{ffff}b".to_owned()],
        ..hip(6, 6)
    };
    let key = &pages(Sheet::AnswerKey, &[item])[0];
    assert_eq!(key.matches(markup).count(), 2);
    assert!(key.contains("a???b"));
}
