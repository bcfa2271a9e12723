use hiptrix_play::RuleSet;
use hiptrix_print::{Item, Paper, Sheet, svg};
use roxmltree::{Document, Node};

use crate::common::{hip, length, mathrix, mixture, named, texts};

/// Left, top, right and bottom.
fn bounds(node: Node) -> [f32; 4] {
    let get = |name| length(node, name);
    match node.tag_name().name() {
        "rect" => [get("x"), get("y"), get("x") + get("width"), get("y") + get("height")],
        "circle" => {
            [get("cx") - get("r"), get("cy") - get("r"), get("cx") + get("r"), get("cy") + get("r")]
        }
        "line" => {
            let x1 = get("x1");
            let y1 = get("y1");
            let x2 = get("x2");
            let y2 = get("y2");
            [x1.min(x2), y1.min(y2), x1.max(x2), y1.max(y2)]
        }
        "text" => {
            let size = get("font-size");
            let width =
                if node.has_attribute("textLength") { get("textLength") } else { 0.56 * size };
            let left = match node.attribute("text-anchor") {
                Some("middle") => get("x") - width / 2.0,
                Some("end") => get("x") - width,
                _ => get("x"),
            };
            [left, get("y") - 0.75 * size, left + width, get("y") + 0.22 * size]
        }
        other => panic!("unexpected <{other}>"),
    }
}

fn assert_tidy(items: &[Item]) {
    const MARGIN: f32 = 39.9;
    for sheet in [Sheet::Worksheet, Sheet::AnswerKey] {
        for (paper, width, height) in [(Paper::A4, 595.28, 841.89), (Paper::Letter, 612.0, 792.0)] {
            let svg = svg(sheet, items, paper);
            let document = Document::parse(&svg).unwrap();
            assert!(named(document.root(), "g").count() > 0);
            for page in named(document.root(), "g") {
                // The first shape is the paper.
                for shape in page.children().filter(Node::is_element).skip(1) {
                    let [left, top, right, bottom] = bounds(shape);
                    let inside = left.min(top).min(width - right).min(height - bottom) >= MARGIN;
                    assert!(inside, "{sheet:?} on {paper:?}: {shape:?}");
                }
                let texts: Vec<_> =
                    named(page, "text").map(|text| (text.text(), bounds(text))).collect();
                for (index, (ours, a)) in texts.iter().enumerate() {
                    for (theirs, b) in &texts[..index] {
                        let apart = a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1];
                        assert!(apart, "{sheet:?} on {paper:?}: {ours:?} overlaps {theirs:?}");
                    }
                }
            }
        }
    }
}

#[test]
fn every_size_keeps_inside_the_margins_without_overlapping_text() {
    assert_tidy(&mixture());
}

#[test]
fn overlong_dates_and_moves_are_fitted_and_lose_nothing() {
    let items = [hip(8, 8), mathrix(6, 6, RuleSet::Open)].map(|item| Item {
        date: Some("Wednesday the twenty-ninth of September, 2027".to_owned()),
        line: vec!["√".repeat(300); 35],
        ..item
    });
    assert_tidy(&items);
    let key = texts(&svg(Sheet::AnswerKey, &items, Paper::Letter)).concat().concat();
    assert_eq!(key.matches('√').count(), 2 * 35 * 300);
}

#[test]
fn pages_are_stacked() {
    let svg = svg(Sheet::Worksheet, &vec![hip(6, 6); 7], Paper::Letter);
    let document = Document::parse(&svg).unwrap();
    assert_eq!(document.root_element().attribute("viewBox"), Some("0 0 612 1584"));
    let places: Vec<_> =
        named(document.root(), "g").filter_map(|page| page.attribute("transform")).collect();
    assert_eq!(places, ["translate(0 0)", "translate(0 792)"]);
}

#[test]
fn standard_deal_has_a_blank_for_each_equation() {
    for paper in [Paper::A4, Paper::Letter] {
        let svg = svg(Sheet::Worksheet, &[mathrix(4, 6, RuleSet::Classic)], paper);
        let document = Document::parse(&svg).unwrap();
        let last_coin = named(document.root(), "circle").last().unwrap();
        let blanks = last_coin.next_siblings().filter(|node| node.has_tag_name("line")).count();
        assert!(blanks >= 23, "{blanks} on {paper:?}");
    }
}
