use hiptrix_play::GameKind;
use hiptrix_print::{Design, Document, Item, Layout};

use crate::common::{hip, named, svg, words, written};

fn titled(title: &str) -> Design {
    Design { title: Some(title.to_owned()), ..Design::default() }
}

fn refusal(layout: Layout, item: Item, design: &Design) -> String {
    Document::new(layout, &[item], design).err().expect("it is refused").to_string()
}

#[test]
fn a_title_is_printed_as_written_even_if_it_is_markup() {
    for title in
        ["Zażółć gęślą jaźń", "Σπαζοκεφαλιές", "Задачи f1–e2 √", "</text><b a=\"&amp;\">]]>"]
    {
        assert!(words(Layout::Worksheet, &[hip(4, 4)], &titled(title))[0].starts_with(title));
    }
}

/// Names the glyphs of a title, from left to right.
fn glyphs(title: &str) -> Vec<String> {
    let svg = svg(Layout::Worksheet, &[hip(4, 4)], &titled(title));
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let title = named(svg.root(), "text").next().unwrap().prev_sibling().unwrap();
    let glyph = |glyph: roxmltree::Node| glyph.attributes().next().unwrap().value().to_owned();
    title.children().map(glyph).collect::<Vec<_>>()
}

#[test]
fn hebrew_runs_from_right_to_left_but_its_numbers_do_not() {
    assert_eq!(glyphs("אב 12"), ["1", "2", " ", "ב", "א"].map(glyphs).concat());
}

#[test]
fn arabic_letters_join() {
    // Unicode also has a character for each joined form: these are the last, middle and first beh.
    assert_eq!(glyphs("ببب"), ["\u{fe90}", "\u{fe92}", "\u{fe91}"].map(glyphs).concat());
}

#[test]
fn a_character_that_the_font_lacks_is_named() {
    for layout in [Layout::Worksheet, Layout::AnswerKey, Layout::Booklet] {
        assert!(refusal(layout, hip(4, 4), &titled("Week 数")).contains("'数' (U+6570)"));
        assert!(refusal(layout, hip(4, 4), &titled("\u{ffff}")).contains("U+FFFF"));
    }
}

#[test]
fn a_full_width_sign_in_an_answer_is_printed_as_a_plain_one() {
    let key = |line| {
        svg(Layout::AnswerKey, &[written(GameKind::Mathrix, "22", &[line])], &Design::default())
    };
    assert_eq!(key("2＝2 [a1]"), key("2=2 [a1]"));
}

#[test]
fn an_address_that_no_small_code_holds_is_refused() {
    let item = Item { link: Some("x".repeat(214)), ..hip(4, 4) };
    assert!(
        refusal(Layout::Worksheet, item, &Design::default()).contains("too long for a QR code")
    );
}
