//! What names a puzzle, alike above its board and above its answer.

use hiptrix_play::Grade;

use crate::Item;
use crate::diagram::board::Palette;
use crate::drawing::{Anchor, Block, Paint, Shape, Style, WHITE};

pub const HEIGHT: f32 = 31.0;

const NAME: Style = Style::bold(12.0);
const FACTS: Style = Style::regular(8.0);
const ID: Style = Style::regular(6.5).anchored(Anchor::End);
const DOT_PITCH: f32 = 6.5;

pub fn block(number: usize, item: &Item, width: f32, palette: &Palette) -> Block {
    let first_line = 11.0;
    let second_line = 22.5;
    let name = format!("{number}. {}", item.start.game_name());
    let id = ID.coloured(palette.labels);
    let mut shapes = vec![
        NAME.coloured(palette.piece).write(&name, (0.0, first_line)),
        id.write_within(&item.start.id(), (width, first_line), width - NAME.width(&name) - 6.0),
    ];

    let mut indent = 0.0;
    if let Some(grade) = item.grade {
        for &step in Grade::ALL {
            let fill = if step <= grade { palette.piece } else { WHITE };
            let paint = Paint::fill(fill).outlined(palette.piece, 0.5);
            let centre = (indent + 2.6, second_line - 2.8);
            shapes.push(Shape::Circle { centre, radius: 2.3, paint });
            indent += DOT_PITCH;
        }
        indent += 2.0;
    }
    let facts = [
        item.grade.map(|grade| grade.to_string()),
        item.start.rules().map(|rules| format!("{rules} rules")),
        item.date.map(|date| date.to_string()),
    ];
    let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(" · ");
    if !facts.is_empty() {
        shapes.push(FACTS.write_within(&facts, (indent, second_line), width - indent));
    }
    Block { height: HEIGHT, shapes }
}
