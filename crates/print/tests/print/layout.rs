use hiptrix_play::{GameKind, Grade, RuleSet};
use hiptrix_print::{Brand, Design, Document, Item, Layout, MOST_PER_PAGE, Paper};
use hiptrix_words::CATALOGUES;
use roxmltree::Node;

use crate::common::{
    STANDARD_HIP, gazette, hip, length, mathrix, mixture, named, pages, svg, won_deal, written,
};

/// Left, top, right and bottom.
type Bounds = [f32; 4];

/// The outlines of a text have no bounds here, as its words give them.
fn bounds(node: Node) -> Option<Bounds> {
    let get = |name| length(node, name);
    let corners = match node.tag_name().name() {
        "rect" => vec![get("x"), get("y"), get("x") + get("width"), get("y") + get("height")],
        "circle" => {
            vec![
                get("cx") - get("r"),
                get("cy") - get("r"),
                get("cx") + get("r"),
                get("cy") + get("r"),
            ]
        }
        "line" => ["x1", "y1", "x2", "y2"].map(get).to_vec(),
        "path" => {
            let numbers = node.attribute("d").unwrap().split(['M', 'Z', ',', ' ']);
            numbers.filter_map(|number| number.parse().ok()).collect()
        }
        "text" => {
            let size = get("font-size");
            vec![
                get("x"),
                get("y") - 0.75 * size,
                get("x") + get("textLength"),
                get("y") + 0.2 * size,
            ]
        }
        _ => return None,
    };
    let along = |axis| corners.iter().copied().skip(axis).step_by(2);
    let [left, top] = [0, 1].map(|axis| along(axis).fold(f32::MAX, f32::min));
    let [right, bottom] = [0, 1].map(|axis| along(axis).fold(f32::MIN, f32::max));
    Some([left, top, right, bottom])
}

fn are_apart(a: Bounds, b: Bounds) -> bool {
    a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1]
}

fn assert_tidy(layout: Layout, items: &[Item], design: &Design) {
    const MARGIN: f32 = 39.9;
    let place = format!(
        "{layout:?} in {} on {} by {:?}",
        design.brand.words.tag(),
        design.paper,
        design.per_page
    );
    let svg = svg(layout, items, design);
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let paper_width: f32 =
        svg.root_element().attribute("width").unwrap().trim_end_matches("pt").parse().unwrap();
    assert!(pages(&svg).count() > 0);
    for page in pages(&svg) {
        let paper = page.first_element_child().unwrap();
        let [width, height] = ["width", "height"].map(|name| length(paper, name));
        let shapes = paper.next_siblings().skip(1).filter(Node::is_element);
        let shapes: Vec<_> = shapes.filter_map(|shape| Some((shape, bounds(shape)?))).collect();
        for &(shape, ours) in &shapes {
            let [left, top, right, bottom] = ours;
            let margin = left.min(top).min(width - right).min(height - bottom);
            assert!(margin * paper_width / width >= MARGIN, "{place}: {shape:?} is in the margin");

            let is_code = shape.has_tag_name("path") && shape.attribute("fill") == Some("#000000");
            // A coin's value and its number of removal both lie on the coin.
            let is_words =
                |shape: Node| shape.text().is_some_and(|text| text.parse::<u8>().is_err());
            let rivals = shapes.iter().filter(|&&(other, _)| {
                other != shape && (is_code || is_words(shape) && other.has_tag_name("text"))
            });
            for &(other, theirs) in rivals {
                assert!(are_apart(ours, theirs), "{place}: {shape:?} overlaps {other:?}");
            }
        }
    }
}

#[test]
fn every_design_keeps_inside_the_margins_with_nothing_over_its_words_or_codes() {
    let mut items = mixture();
    let links = [None, Some("https://example.org/p/?id=".to_owned()), Some("x".repeat(213))];
    let brands =
        CATALOGUES.map(|(tag, _)| if tag == "en" { Brand::default() } else { gazette(tag) });
    let titles = [None, Some("W".repeat(80)), Some(["Wide"; 16].join(" "))];
    for (per_page, turn) in (1..=MOST_PER_PAGE).zip(0..) {
        for (paper, turn) in [(Paper::A4, turn), (Paper::LETTER, turn + 1)] {
            items.iter_mut().for_each(|item| item.link = links[turn % 3].clone());
            let title = titles[turn / 2 % 3].clone();
            let design = Design {
                title,
                paper,
                per_page: Some(per_page),
                brand: brands[turn % brands.len()].clone(),
                ..Design::default()
            };
            for layout in [Layout::Worksheet, Layout::AnswerKey, Layout::Booklet] {
                assert_tidy(layout, &items, &design);
            }
        }
    }
}

#[test]
fn class_sets_books_and_small_paper_are_as_tidy() {
    let easy = Item { grade: Some(Grade::Easy), ..won_deal() };
    let items = [easy, mathrix(3, 4, RuleSet::Classic), hip(4, 4), hip(6, 6)];
    for ((tag, _), paper) in CATALOGUES.into_iter().zip(["5x8", "a5", "6x9", "letter"]) {
        let design = Design {
            title: Some(["Wide"; 16].join(" ")),
            author: Some("W".repeat(80)),
            paper: paper.parse().unwrap(),
            brand: gazette(tag),
            ..Design::default()
        };
        for layout in [Layout::Worksheet, Layout::AnswerKey, Layout::Booklet, Layout::Book] {
            assert_tidy(layout, &items, &design);
        }
        for layout in [Layout::Class, Layout::ClassKey] {
            assert_tidy(
                layout,
                &[hip(6, 6), mathrix(3, 4, RuleSet::Sums)],
                &Design { per_page: Some(1), ..design.clone() },
            );
        }
    }
}

#[test]
fn a_page_holds_as_many_puzzles_as_are_asked_for() {
    let standard = written(GameKind::Hip, STANDARD_HIP, &[]);
    let deal = mathrix(4, 6, RuleSet::Classic);
    let small_deal = mathrix(3, 4, RuleSet::Sums);
    let cases = [
        (Layout::Worksheet, [&standard; 2], 6),
        (Layout::Worksheet, [&small_deal; 2], 6),
        (Layout::Worksheet, [&standard, &small_deal], 2),
        (Layout::Booklet, [&standard, &deal], 4),
    ];
    for (layout, pair, most) in cases {
        let linked = |&item: &&Item| Item {
            link: Some(format!("https://example.org/puzzles/p/?id={}", item.start.id())),
            ..item.clone()
        };
        let items: Vec<Item> = pair.iter().cycle().take(12).map(linked).collect();
        for paper in [Paper::A4, Paper::LETTER] {
            for per_page in 1..=most {
                let design = Design { paper, per_page: Some(per_page), ..Design::default() };
                let sheet = Document::new(layout, &items, &design).unwrap();
                assert!(!sheet.is_thinned(), "{} in {design:?}", pair[1].start.id());
                // In large print, the rules may have pages of their own.
                if layout == Layout::Worksheet && per_page > 1 {
                    assert_eq!(sheet.page_count(), items.len().div_ceil(per_page.into()));
                }
            }
        }
    }
}

#[test]
fn a_page_holds_fewer_if_there_would_be_no_room_to_write() {
    let design = Design { per_page: Some(6), ..Design::default() };
    let deals = vec![mathrix(4, 6, RuleSet::Classic); 6];
    let sheet = Document::new(Layout::Worksheet, &deals, &design).unwrap();
    assert!(sheet.is_thinned());
    assert_eq!(sheet.page_count(), 2);
}

#[test]
fn one_puzzle_to_a_page_has_cells_that_take_a_real_counter() {
    let design = Design { per_page: Some(1), ..Design::default() };
    let svg = svg(Layout::Worksheet, &[written(GameKind::Hip, STANDARD_HIP, &[])], &design);
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let rectangles: Vec<Node> = named(svg.root(), "rect").collect();
    let board = rectangles[1..].iter().map(|&each| length(each, "width")).fold(0.0, f32::max);
    let cell_in_millimetres = board / 6.0 * 210.0 / length(rectangles[0], "width");
    assert!(cell_in_millimetres >= 22.0, "{cell_in_millimetres}");
}

#[test]
fn long_rules_in_large_print_leave_the_board_its_page() {
    let design = Design { per_page: Some(1), paper: Paper::LETTER, ..Design::default() };
    for (item, pages) in [(hip(6, 6), 1), (mathrix(4, 6, RuleSet::Classic), 3)] {
        let sheet = Document::new(Layout::Worksheet, &[item], &design).unwrap();
        assert_eq!(sheet.page_count(), pages);
    }
}

#[test]
fn an_svg_stacks_its_pages() {
    let design = Design { paper: Paper::LETTER, ..Design::default() };
    let svg = svg(Layout::Worksheet, &vec![mathrix(3, 4, RuleSet::Sums); 7], &design);
    let svg = roxmltree::Document::parse(&svg).unwrap();
    assert_eq!(svg.root_element().attribute("viewBox"), Some("0 0 612 1584"));
    let places: Vec<_> = pages(&svg).filter_map(|page| page.attribute("transform")).collect();
    assert_eq!(places, ["translate(0 0) scale(1)", "translate(0 792) scale(1)"]);
}
