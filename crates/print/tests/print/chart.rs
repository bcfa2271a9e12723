use hiptrix_print::{deals_svg, layers_svg};
use roxmltree::{Document, Node};

use crate::common::{length, named};

fn painted<'a>(svg: &'a Document, name: &'a str, paint: &str, colour: &str) -> Vec<Node<'a, 'a>> {
    named(svg.root(), name).filter(|shape| shape.attribute(paint) == Some(colour)).collect()
}

fn label<'a>(svg: &'a Document, words: &str) -> Node<'a, 'a> {
    named(svg.root(), "text").find(|text| text.text() == Some(words)).unwrap()
}

#[test]
fn a_layer_stands_over_its_pieces_on_the_line_of_its_power_of_ten() {
    let svg = layers_svg("title", &[(5, [1000, 1, 0]), (4, [10, 0, 0]), (3, [100, 1, 0])]);
    let svg = Document::parse(&svg).unwrap();
    let grid = painted(&svg, "line", "stroke", "#e4e4e4");
    let dots = painted(&svg, "circle", "fill", "#0072b2");
    for (index, (pieces, power)) in [("5", 3), ("4", 1), ("3", 2)].into_iter().enumerate() {
        assert!((length(dots[index], "cx") - length(label(&svg, pieces), "x")).abs() < 5.0);
        assert_eq!(length(dots[index], "cy"), length(grid[power], "y1"));
    }
    assert!(painted(&svg, "line", "stroke", "#009e73").is_empty(), "a zero breaks the line");
    assert!(painted(&svg, "circle", "fill", "#d55e00").is_empty());
}

#[test]
fn a_bar_is_as_tall_as_its_share() {
    let svg = deals_svg("title", &[(0, 20.0), (1, 0.0), (2, 80.0)]);
    let svg = Document::parse(&svg).unwrap();
    let grid = painted(&svg, "line", "stroke", "#e4e4e4");
    let lost = painted(&svg, "rect", "fill", "#d55e00")[0];
    let won = painted(&svg, "rect", "fill", "#0072b2")[1];
    for (bar, share, line) in [(lost, "20", 2), (won, "80", 8)] {
        assert_eq!(length(bar, "y"), length(grid[line], "y1"));
        assert!((length(bar, "y") - length(label(&svg, share), "y")).abs() < 5.0);
    }
}
