//! What names a puzzle, alike above its board and above its answer.

use hiptrix_play::Grade;

use crate::diagram::board::Palette;
use crate::drawing::{Anchor, Block, Paint, Shape, Style, WHITE};
use crate::{Brand, Item};

pub const HEIGHT: f32 = 31.0;

const NAME: Style = Style::bold(12.0);
const FACTS: Style = Style::regular(8.0);
const ID: Style = Style::regular(7.0).anchored(Anchor::End);
const DOT_PITCH: f32 = 6.5;

pub fn block(number: usize, item: &Item, width: f32, palette: &Palette, brand: &Brand) -> Block {
    let first_line = 11.0;
    let second_line = 22.5;
    let name = format!("{number}. {}", brand.game_name(item.start.game()));
    let name_style = NAME.coloured(palette.piece).fitted(&name, 0.7 * width);
    let id = ID.coloured(palette.labels);
    let mut shapes = vec![
        name_style.write(&name, (0.0, first_line)),
        id.write_within(
            &item.start.id(),
            (width, first_line),
            width - name_style.width(&name) - 6.0,
        ),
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
        item.grade.map(|grade| brand.grade_name(grade)),
        item.start.rules().map(|rules| brand.words.say(format!("print-rules-{rules}"))),
        item.date.map(|date| brand.date(date)),
    ];
    let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(" · ");
    if !facts.is_empty() {
        shapes.push(FACTS.write_within(&facts, (indent, second_line), width - indent));
    }
    Block { height: HEIGHT, shapes }
}
