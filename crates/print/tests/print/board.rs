use hiptrix_play::GameKind;
use hiptrix_print::{Brand, board_svg};
use roxmltree::Document;

use crate::common::{hip, length, mixture, named, written};

#[test]
fn every_size_is_titled_opaque_and_free_of_styles_and_scripts() {
    for item in mixture() {
        let svg = board_svg(&item.start, &Brand::default());
        let document = Document::parse(&svg).unwrap();
        let root = document.root_element();
        assert_eq!(root.tag_name().namespace(), Some("http://www.w3.org/2000/svg"));
        assert!(
            named(root, "title").next().unwrap().text().unwrap().ends_with(&item.start.position())
        );
        assert!(!svg.contains("style") && !svg.contains("script"));

        let background = named(root, "rect").next().unwrap();
        assert_eq!(background.attribute("width"), root.attribute("width"));
        assert_eq!(background.attribute("height"), root.attribute("height"));
        assert!(background.attribute("fill").unwrap().starts_with("#f"));
    }
}

#[test]
fn pieces_line_up_with_their_labels_and_a1_is_bottom_left() {
    let svg = board_svg(&hip(3, 3).start, &Brand::default());
    let document = Document::parse(&svg).unwrap();
    let label =
        |words| named(document.root(), "text").find(|text| text.text() == Some(words)).unwrap();
    let pieces: Vec<_> = named(document.root(), "circle").collect();
    assert_eq!(pieces.len(), 3);
    for (&piece, (file, rank)) in pieces.iter().zip([("a", "1"), ("b", "2"), ("c", "3")]) {
        assert!((length(piece, "cx") - length(label(file), "x")).abs() < length(piece, "r"));
        assert!((length(piece, "cy") - length(label(rank), "y")).abs() < length(piece, "r"));
    }
    assert!(length(label("a"), "x") < length(label("c"), "x"));
    assert!(length(label("1"), "y") > length(label("3"), "y"));
}

#[test]
fn coins_show_their_values_and_gaps_stay_empty() {
    let svg = board_svg(&written(GameKind::Mathrix, "012/.12", &[]).start, &Brand::default());
    let document = Document::parse(&svg).unwrap();
    let value = |coin: roxmltree::Node| {
        coin.next_siblings()
            .find(|node| node.has_tag_name("text"))
            .unwrap()
            .text()
            .unwrap()
            .to_owned()
    };
    assert_eq!(named(document.root(), "circle").map(value).collect::<String>(), "12012");
}
