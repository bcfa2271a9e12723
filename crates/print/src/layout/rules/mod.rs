//! The rules that some puzzles need, and no others, at three lengths. Each function takes any
//! start of the game that it is to explain.

mod examples;
mod text;

use hiptrix_notation::Cell;
use hiptrix_play::{Frame, Start};

use super::sheet::NARROW;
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

/// The whole rules beside small pictures, for the top of a worksheet.
pub fn summary(start: &Start, items: &[Item], width: f32, brand: &Brand) -> Block {
    let words = text::of(start.game(), items, &brand.words);
    let mut block = illustrated(&words.goal, &words.steps, &examples::one_move(start), &[], width);
    if words.plan.is_empty() {
        block.paragraph(Style::regular(9.0), &words.method, 0.0, width);
    } else {
        // The second equation has been found, and its new coin is about to be ticked.
        let planned = examples::planned_game(start);
        let example = Frame { caption: "2 + 2 = 4".to_owned(), ..planned[2].0.clone() };
        block.append(illustrated(&words.method, &words.plan, &example, &planned[1].1, width));
    }
    for note in &words.notes {
        block.paragraph(Style::regular(7.5).coloured(DARK_GREY), note, 0.0, width);
    }
    Block { height: block.height + GAP / 2.0, ..block }
}

fn illustrated(
    title: &str,
    steps: &[String],
    example: &Frame,
    ticked: &[Cell],
    width: f32,
) -> Block {
    const PICTURE: f32 = 54.0;
    let mut block = Block::default();
    let right = width - PICTURE - GAP;
    block.paragraph(Style::bold(10.0), title, 0.0, right);
    block.append(numbered(steps, Style::regular(9.0), right));

    let size = example.cells.size();
    let board =
        BoardFigure::bare(size, (width - PICTURE - 1.0, 3.0), PICTURE / f32::from(size.columns));
    frame::draw(&mut block.shapes, board, example);
    block.shapes.extend(ticked.iter().map(|&cell| frame::tick(board, cell)));
    if !example.caption.is_empty() {
        let below = (board.grid.left + PICTURE / 2.0, board.grid.bottom() + GAP);
        block.shapes.push(Style::regular(9.0).centre(&example.caption, below));
    }
    Block { height: block.height.max(board.grid.bottom()) + GAP / 2.0, ..block }
}

/// The whole rules with a worked game, for a booklet. A page may break between the blocks.
pub fn lesson(start: &Start, items: &[Item], width: f32, brand: &Brand) -> Vec<Block> {
    let game = start.game();
    let words = text::of(game, items, &brand.words);
    let headed = |title: &str, size: f32, steps: &[String]| {
        let mut block = Block::blank(GAP);
        block.paragraph(Style::bold(size).coloured(brand.palette().piece), title, 0.0, width);
        block.height += GAP / 2.0;
        block.append(numbered(steps, Style::regular(11.0), width));
        block
    };
    let played =
        Vec::from_iter(examples::whole_game(start).into_iter().map(|frame| (frame, Vec::new())));
    let mut blocks = vec![
        headed(&words.goal, 14.0, &words.steps),
        strip(&played, &format!("print-{game}-example"), width, brand),
    ];
    let mut notes = Block::default();
    for note in words.notes.iter().chain(&text::signs(game, items, &brand.words)) {
        notes.paragraph(Style::regular(9.5), note, 0.0, width);
        notes.height += GAP / 2.0;
    }
    if words.plan.is_empty() {
        notes.paragraph(Style::regular(11.0), &words.method, 0.0, width);
        blocks.push(notes);
    } else {
        let planned =
            strip(&examples::planned_game(start), "print-mathrix-plan-example", width, brand);
        blocks
            .extend([notes, Block::from_iter([headed(&words.method, 12.0, &words.plan), planned])]);
    }
    blocks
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

/// Draws pictures side by side, each with its ticked coins. Their captions are the numbered phrases of one name.
fn strip(frames: &[(Frame, Vec<Cell>)], phrase: &str, width: f32, brand: &Brand) -> Block {
    let pitch = (width + 2.0 * GAP) / frames.len() as f32;
    let mut strip = Block::default();
    for (place, (frame, ticked)) in frames.iter().enumerate() {
        let size = frame.cells.size();
        let cell = (pitch - 2.0 * GAP - 1.0) / extent(size).0;
        let board = BoardFigure::labelled(size, (place as f32 * pitch, 2.0 * GAP), cell);
        board.draw_labels(&mut strip.shapes, &PLAIN);
        frame::draw(&mut strip.shapes, board, frame);
        strip.shapes.extend(ticked.iter().map(|&cell| frame::tick(board, cell)));

        let mut caption = Block { height: board.bottom() + 2.0, ..Block::default() };
        let words = brand.words.say(format!("{phrase}-{}", place + 1));
        let left = if width < NARROW { place as f32 * pitch } else { board.grid.left };
        caption.paragraph(Style::regular(9.0), &words, left, (board.grid.right() + GAP).min(width));
        strip.height = strip.height.max(caption.height + 2.0 * GAP);
        strip.shapes.extend(caption.shapes);
    }
    strip
}
