//! The head of a page that a teacher hands out or keeps.

use crate::Brand;
use crate::drawing::{Anchor, Area, BLACK, Block, DARK_GREY, Paint, Shape, Style};

const TITLE: Style = Style::bold(18.0);
const NAME: Style = Style::regular(10.0).anchored(Anchor::End);
const HAIRLINE: Paint = Paint::stroke(DARK_GREY, 0.5);
const LOGO: Area = Area { left: 0.0, top: -2.0, width: 90.0, height: 22.0 };

/// Says how far a title stands in, to leave room for a logo.
fn indent(brand: &Brand) -> f32 {
    brand.logo.as_ref().map_or(0.0, |logo| logo.placed(LOGO).right() + 8.0)
}

fn title_alone(title: &str, width: f32, brand: &Brand) -> Block {
    let mut shapes = Vec::from_iter(brand.logo.iter().map(|logo| logo.placed(LOGO)));
    shapes.push(TITLE.write_within(title, (indent(brand), 16.0), width - indent(brand)));
    Block { height: 23.0, shapes }
}

/// The pupil's name goes beside a short title, and below a long one.
pub fn header_with_name(title: &str, width: f32, brand: &Brand) -> Block {
    let name = brand.words.say("print-name");
    let blank = 0.3 * width;
    let room_beside = width - blank - NAME.width(&name) - 20.0;
    let is_short = indent(brand) + 0.8 * TITLE.width(title) <= room_beside;
    let mut header = title_alone(title, if is_short { room_beside } else { width }, brand);
    if !is_short {
        header.height += 20.0;
    }
    let baseline = header.height - 7.0;
    header.shapes.push(NAME.write(&name, (width - blank - 5.0, baseline)));
    header.shapes.push(Shape::horizontal(width - blank, width, baseline + 1.0, HAIRLINE));
    underlined(header, width, brand)
}

pub fn header_of_key(title: &str, width: f32, brand: &Brand) -> Block {
    underlined(title_alone(title, width, brand), width, brand)
}

/// Parts the rules from the puzzles below them.
pub fn ruled_off(mut rules: Block, width: f32) -> Block {
    rules.shapes.push(Shape::horizontal(0.0, width, rules.height, HAIRLINE));
    rules
}

fn underlined(mut header: Block, width: f32, brand: &Brand) -> Block {
    let pen = Paint::stroke(brand.accent.unwrap_or(BLACK), 1.2);
    header.shapes.push(Shape::horizontal(0.0, width, header.height + 1.0, pen));
    Block { height: header.height + 8.0, ..header }
}
