//! The rules that some puzzles need, and no others, at three lengths. Each function takes any
//! start of the game that it is to explain.

mod examples;
mod text;

use hiptrix_play::Start;

use crate::diagram::board::{BoardFigure, PLAIN, extent};
use crate::diagram::frame;
use crate::drawing::{Block, DARK_GREY, Style};
use crate::{Brand, Item};

const GAP: f32 = 7.0;

/// A sentence or two, for a worksheet that has the rules on an earlier page.
pub fn reminder(start: &Start, page: usize, width: f32, brand: &Brand) -> Block {
    let brief = brand.words.say(format!("print-{}-brief", start.game()));
    let words =
        format!("{brief} {}", brand.words.say_with("print-rules-on-page", &[("number", &page)]));
    let mut block = Block::default();
    block.paragraph(Style::regular(8.5), &words, 0.0, width);
    Block { height: block.height + GAP / 2.0, ..block }
}

/// The whole rules beside one small picture, for the top of a worksheet.
pub fn summary(start: &Start, items: &[Item], width: f32, brand: &Brand) -> Block {
    const PICTURE: f32 = 54.0;
    let words = text::of(start.game(), items, &brand.words);
    let mut block = Block::default();
    let right = width - PICTURE - GAP;
    block.paragraph(Style::bold(10.0), &words.goal, 0.0, right);
    block.append(numbered(&words.steps, Style::regular(9.0), right));

    let example = examples::one_move(start);
    let size = example.cells.size();
    let board = BoardFigure::bare(size, (width - PICTURE, 3.0), PICTURE / f32::from(size.columns));
    frame::draw(&mut block.shapes, board, &example);
    if !example.caption.is_empty() {
        let below = (width - PICTURE / 2.0, board.grid.bottom() + GAP);
        block.shapes.push(Style::regular(9.0).centre(&example.caption, below));
    }

    for note in &words.notes {
        block.paragraph(Style::regular(7.5).coloured(DARK_GREY), note, 0.0, width);
    }
    Block { height: block.height + GAP, ..block }
}

/// The whole rules with a worked game, for a booklet. A page may break between the blocks.
pub fn lesson(start: &Start, items: &[Item], width: f32, brand: &Brand) -> Vec<Block> {
    let words = text::of(start.game(), items, &brand.words);
    let mut rules = Block { height: 1.5 * GAP, ..Block::default() };
    rules.paragraph(Style::bold(14.0).coloured(brand.palette().piece), &words.goal, 0.0, width);
    rules.height += GAP / 2.0;
    rules.append(numbered(&words.steps, Style::regular(11.0), width));

    let mut notes = Block::default();
    for note in &words.notes {
        notes.paragraph(Style::regular(9.5), note, 0.0, width);
        notes.height += GAP / 2.0;
    }
    vec![rules, worked_game(start, width, brand), notes]
}

fn numbered(steps: &[String], style: Style, width: f32) -> Block {
    let indent = 1.4 * style.size;
    let mut block = Block::default();
    for (step, number) in steps.iter().zip(1..) {
        let baseline = block.height + style.size;
        block.shapes.push(Style::bold(style.size).write(&format!("{number}."), (0.0, baseline)));
        block.paragraph(style, step, indent, width);
    }
    block
}

fn worked_game(start: &Start, width: f32, brand: &Brand) -> Block {
    let frames = examples::whole_game(start);
    let pitch = (width + 2.0 * GAP) / frames.len() as f32;
    let mut strip = Block::default();
    for (place, frame) in frames.iter().enumerate() {
        let size = frame.cells.size();
        let cell = (pitch - 2.0 * GAP) / extent(size).0;
        let board = BoardFigure::labelled(size, (place as f32 * pitch, 2.0 * GAP), cell);
        board.draw_labels(&mut strip.shapes, &PLAIN);
        frame::draw(&mut strip.shapes, board, frame);

        let mut caption = Block { height: board.bottom() + 2.0, ..Block::default() };
        let words = brand.words.say(format!("print-{}-example-{}", start.game(), place + 1));
        caption.paragraph(Style::regular(9.0), &words, board.grid.left, board.grid.right());
        strip.height = strip.height.max(caption.height + 2.0 * GAP);
        strip.shapes.extend(caption.shapes);
    }
    strip
}
