//! An answer of Hip: a small board for each move, with its squares and its captures.

use hiptrix_notation::{Cell, Step};
use hiptrix_play::Frame;
use hiptrix_words::Words;

use super::PADDING;
use crate::diagram::board::BoardFigure;
use crate::diagram::frame;
use crate::drawing::{Block, DARK_GREY, Style};

const MOVE: Style = Style::bold(8.0);
const CAPTURES: Style = Style::regular(7.0).coloured(DARK_GREY);
const LEAST_CELL: f32 = 10.5;
/// A narrow board still needs this much room for its caption.
const LEAST_PANEL_WIDTH: f32 = 54.0;
const GAP: f32 = 8.0;

/// `line` has the moves as they were typed.
pub fn rows(mut frames: Vec<Frame>, line: &[String], width: f32, words: &Words) -> Vec<Block> {
    frames.iter_mut().for_each(|frame| keep_dash(frame, line));
    frames.last_mut().expect("a line has an end").caption = words.say("standing-solved");
    let size = frames[0].cells.size();
    let longer_side = f32::from(size.columns.max(size.rows));
    let least_width = (LEAST_CELL * longer_side).max(LEAST_PANEL_WIDTH);
    let across = ((width + GAP) / (least_width + GAP)) as usize;
    let panel_width = (width + GAP) / across as f32 - GAP;
    // The end of the line is not worth a row of its own.
    if frames.len() > across && frames.len() % across == 1 {
        frames.pop();
    }

    let numbered: Vec<(usize, &Frame)> = frames.iter().enumerate().collect();
    let row = |frames: &[(usize, &Frame)]| {
        let mut row = Block::default();
        for (place, &(index, frame)) in frames.iter().enumerate() {
            let left = place as f32 * (panel_width + GAP);
            let board = BoardFigure::bare(size, (left, 0.0), panel_width / longer_side);
            frame::draw(&mut row.shapes, board, frame);
            let first_line = board.grid.bottom() + 10.0;
            let second_line = first_line + 9.0;
            let caption = frame::caption(index, frame);
            row.shapes.push(MOVE.write_within(&caption, (left, first_line), panel_width));
            if !frame.effect.removed.is_empty() {
                let cells = Vec::from_iter(frame.effect.removed.iter().map(Cell::to_string));
                let captures = words.say_with("print-takes", &[("cells", &cells.join(", "))]);
                row.shapes.push(CAPTURES.write_within(&captures, (left, second_line), panel_width));
            }
            row.height = second_line + PADDING;
        }
        row
    };
    numbered.chunks(across).map(row).collect()
}

/// An editor may have put a dash or an arrow between the two cells, in place of the hyphen.
fn keep_dash(frame: &mut Frame, line: &[String]) {
    let Some(Step { from, to }) = frame.effect.step else { return };
    let between = |typed: &String| {
        let between =
            typed.trim().strip_prefix(&from.to_string())?.strip_suffix(&to.to_string())?;
        between.trim().parse::<char>().ok()
    };
    if let Some(dash) = line.iter().find_map(between) {
        frame.caption = format!("{from}{dash}{to}");
    }
}
