//! Answers as running text, which takes a fifth of the room of pictures.

use hiptrix_notation::Cell;
use hiptrix_play::Frame;

use super::{frames, legend, mathrix};
use crate::drawing::{Anchor, Block, Style};
use crate::{Brand, Error, Item};

const MOVES: Style = Style::regular(8.0);
const NUMBER: Style = Style::bold(8.0).anchored(Anchor::End);
const GAP: f32 = 4.0;

/// Gives a block that says how to read them, and then one for each answer.
pub fn blocks(items: &[Item], width: f32, brand: &Brand) -> Result<Vec<Block>, Error> {
    let indent = NUMBER.width(&format!("{}.", items.len()));
    let answer = |(item, number): (&Item, usize)| {
        let mut moves = frames(item, brand)?;
        moves.pop();
        // A line may break only between two moves.
        let moves = Vec::from_iter(moves.iter().map(|frame| written(frame).replace(' ', "\u{a0}")));
        let number = NUMBER.write(&format!("{number}."), (indent, MOVES.size));
        let mut block = Block { height: 0.0, shapes: vec![number] };
        block.paragraph(MOVES, &moves.join("; "), indent + GAP, width);
        Ok(Block { height: block.height + GAP, ..block })
    };
    let legend = legend(items, "list-legend", width, brand);
    [legend].into_iter().chain(items.iter().zip(1..).map(answer)).collect()
}

fn written(frame: &Frame) -> String {
    if frame.effect.step.is_none() {
        return mathrix::notation(frame);
    }
    let taken = Vec::from_iter(frame.effect.removed.iter().map(Cell::to_string));
    format!("{} [{}]", frame.caption, taken.join(" "))
}
