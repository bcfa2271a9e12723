//! What names a puzzle, alike on a worksheet and in its key.

use crate::Item;
use crate::font::Font;
use crate::shape::{Area, DARK_GREY, Shape};
use crate::text::{Anchor, Style};

pub const HEIGHT: f32 = 29.0;

const NAME: Style = Style::new(Font::Bold, 11.0);
const FACTS: Style = Style::new(Font::Regular, 8.5).anchored(Anchor::End);
const ID: Style = Style::new(Font::Mono, 7.0).coloured(DARK_GREY);

/// Draws at the top of `area`, and returns what is left of it.
pub fn draw(shapes: &mut Vec<Shape>, number: usize, item: &Item, area: Area) -> Area {
    let first = area.top + 11.0;
    let second = area.top + 21.5;
    let name = format!("{number}. {}", item.start.game_name());
    shapes.push(NAME.write(&name, (area.left, first)));

    let grade = item.grade.map(|grade| grade.to_string());
    let facts = [grade, item.date.clone()].into_iter().flatten().collect::<Vec<_>>().join(" · ");
    if !facts.is_empty() {
        let style = FACTS.fitted(&facts, area.width - NAME.width(&name) - 8.0);
        shapes.push(style.write(&facts, (area.right(), first)));
    }

    shapes.push(ID.write(&item.start.id(), (area.left, second)));
    if let Some(rules) = item.start.rules() {
        shapes.push(FACTS.write(&format!("{rules} rules"), (area.right(), second)));
    }
    area.below(area.top + HEIGHT)
}
