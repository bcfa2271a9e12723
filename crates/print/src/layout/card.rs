//! One puzzle, with numbered lines for its moves. Hip's pieces move, so each of its lines has a spare grid.

use hiptrix_notation::Size;
use hiptrix_play::Start;

use super::heading;
use crate::diagram::board::{BoardFigure, LABELS, PLAIN, Palette, extent, size_of};
use crate::diagram::code::QrCode;
use crate::drawing::{Anchor, Area, Block, DARK_GREY, GREY, Paint, Shape, Style};
use crate::{Brand, Item};

/// A comfortable cell and a comfortable distance between lines have these sizes.
const CELL: f32 = 26.0;
const PITCH: f32 = 19.0;
/// A card may be this much smaller than is comfortable. Its lines are then 4.8 mm apart.
const LEAST_COMFORT: f32 = 0.72;
/// In large print this cell is 30 mm wide, which is room for a draughts piece.
const LARGEST_CELL: f32 = 60.0;
const LARGEST_PITCH: f32 = 26.0;
/// A spare grid takes only dots, so its cells can be small.
const SPARE_CELL: f32 = 12.5;
const LARGEST_SPARE_CELL: f32 = 20.0;
const MOST_COLUMNS: usize = 6;
const GAP: f32 = 10.0;
const COLUMN_GAP: f32 = 5.0;

const NUMBER: Style = Style::regular(7.5).coloured(DARK_GREY).anchored(Anchor::End);
const NUMBER_WIDTH: f32 = 11.0;

/// What a card has to hold.
#[derive(Clone, Copy, Default)]
pub struct Needs {
    /// The width and the height of the board with its labels, in cells.
    across: f32,
    down: f32,
    lines: usize,
    /// A move can be written comfortably on a line this long.
    line_width: f32,
    /// The columns and the rows of the grid below each line. Both are zero if there is none.
    spare: (f32, f32),
    /// The top right corner is kept for a QR code, in a square of this side.
    corner: f32,
}

impl Needs {
    /// Gives what a card must hold to suit this puzzle too.
    pub fn covering(self, item: &Item) -> Self {
        let (across, down) = extent(size_of(&item.start));
        let (across, down) = (across.max(self.across), down.max(self.down));
        let (line_width, spare) = match item.start {
            Start::Hip(_) => (62.0, (across - LABELS, down - LABELS)),
            Start::Mathrix(..) => (105.0, (0.0, 0.0)),
        };
        let corner = item.link.as_deref().map_or(0.0, |link| QrCode::new(link).clearance());
        Self {
            across,
            down,
            spare,
            lines: self.lines.max(item.start.most_moves()),
            line_width: self.line_width.max(line_width),
            corner: self.corner.max(corner),
        }
    }

    pub fn without_grids(self) -> Self {
        Self { spare: (0.0, 0.0), ..self }
    }

    /// Gives the width and the height that are comfortable for a line with its grid.
    fn slot(self) -> (f32, f32) {
        let grid_width = NUMBER_WIDTH + self.spare.0 * SPARE_CELL + COLUMN_GAP;
        (self.line_width.max(grid_width), PITCH + self.spare.1 * SPARE_CELL)
    }
}

/// The place of one puzzle on a page, divided between its board and its lines. Its lengths are from the card's corner.
pub struct Card {
    needs: Needs,
    width: f32,
    board_left: f32,
    cell: f32,
    lines: Area,
    lines_in_column: usize,
    columns: usize,
    /// It is 1 if both the board and the lines have a comfortable size, and less as they shrink.
    comfort: f32,
}

impl Card {
    /// Tries the lines beside the board and below it, in any number of columns. The most comfortable
    /// card wins, and among equals the one with the largest board.
    pub fn best(needs: Needs, width: f32, height: f32) -> Self {
        let room = Area { left: 0.0, top: 0.0, width, height }.below(heading::HEIGHT);
        let cards = (1..=MOST_COLUMNS).rev().flat_map(|columns| {
            [Self::lines_below(needs, room, columns), Self::lines_beside(needs, room, columns)]
        });
        let merit = |card: &Self| ((100.0 * card.comfort) as u32, card.cell as u32);
        cards.max_by_key(merit).expect("there is at least one column")
    }

    fn lines_beside(needs: Needs, room: Area, columns: usize) -> Self {
        let Needs { across, down, .. } = needs;
        let lines_in_column = needs.lines.div_ceil(columns).max(1);
        let lines = room.below(room.top.max(needs.corner));
        let lines_width = columns as f32 * needs.slot().0;
        let comfort = least([
            (room.width - GAP) / (across * CELL + lines_width),
            room.height / (down * CELL),
            lines.height / (lines_in_column as f32 * needs.slot().1),
            1.0,
        ]);
        let board_width = room.width - GAP - (comfort * lines_width).max(needs.corner);
        let cell = least([board_width / across, room.height / down, LARGEST_CELL]);
        let left = across * cell + GAP;
        let lines = Area { left, width: room.width - left, ..lines };
        Self {
            needs,
            width: room.width,
            board_left: 0.0,
            cell,
            lines,
            lines_in_column,
            columns,
            comfort,
        }
    }

    fn lines_below(needs: Needs, room: Area, columns: usize) -> Self {
        let Needs { across, down, .. } = needs;
        let lines_in_column = needs.lines.div_ceil(columns).max(1);
        let lines_height = lines_in_column as f32 * needs.slot().1;
        let board_width = room.width - needs.corner;
        let comfort = least([
            room.height / (down * CELL + lines_height),
            (room.bottom() - needs.corner) / lines_height,
            room.width / (columns as f32 * needs.slot().0),
            board_width / (across * CELL),
            1.0,
        ]);
        let board_height = room.height - comfort * lines_height;
        let cell = least([board_width / across, board_height / down, LARGEST_CELL]);
        // The grid is centred, as far as its labels and the corner allow.
        let centred = (room.width - (across + LABELS) * cell) / 2.0;
        let board_left = centred.min(board_width - across * cell).max(0.0);
        let lines = room.below((room.top + down * cell).max(needs.corner));
        Self {
            needs,
            width: room.width,
            board_left,
            cell,
            lines,
            lines_in_column,
            columns,
            comfort,
        }
    }

    pub fn is_legible(&self) -> bool {
        self.comfort >= LEAST_COMFORT
    }

    pub fn draw(&self, number: usize, item: &Item, palette: &Palette, brand: &Brand) -> Block {
        let code = item.link.as_deref().map(QrCode::new);
        let corner = code.as_ref().map_or(0.0, QrCode::clearance);
        let mut card = heading::block(number, item, self.width - corner, palette, brand);
        if let Some(code) = code {
            card.shapes.extend(code.draw((self.width - code.side(), 0.0)));
        }
        let top_left = (self.board_left, heading::HEIGHT);
        let board = BoardFigure::labelled(size_of(&item.start), top_left, self.cell);
        board.draw(&mut card.shapes, &item.start, palette);
        card.shapes.extend(item.given_coin().map(|cell| board.ring(cell, palette)));
        for index in 0..item.start.most_moves() {
            self.draw_line(&mut card.shapes, index, size_of(&item.start));
        }
        Block { height: self.lines.bottom(), ..card }
    }

    fn draw_line(&self, shapes: &mut Vec<Shape>, index: usize, board: Size) {
        let Self { lines, lines_in_column, columns, .. } = *self;
        let column_pitch = (lines.width + COLUMN_GAP) / columns as f32;
        let length = column_pitch - COLUMN_GAP - NUMBER_WIDTH;
        let most_pitch = lines.height / lines_in_column as f32;
        let (across, down) = self.needs.spare;
        let (left, y) = if down > 0.0 {
            const CLEARANCE: f32 = 3.0;
            let writing = self.comfort * PITCH;
            let cell = least([(most_pitch - writing) / down, length / across, LARGEST_SPARE_CELL]);
            // Grids follow each other along a row, as the frames of an answer do.
            let left = lines.left + (index % columns) as f32 * column_pitch + NUMBER_WIDTH;
            let top = lines.top + (index / columns) as f32 * (writing + down * cell) + writing;
            BoardFigure::bare(board, (left, top), cell)
                .draw_grid(shapes, &Palette { ink: GREY, ..PLAIN });
            (left, top - CLEARANCE)
        } else {
            let left = lines.left + (index / lines_in_column) as f32 * column_pitch + NUMBER_WIDTH;
            (left, lines.top + (index % lines_in_column + 1) as f32 * most_pitch.min(LARGEST_PITCH))
        };
        shapes.push(NUMBER.write(&(index + 1).to_string(), (left - 2.0, y - 1.0)));
        shapes.push(Shape::horizontal(left, left + length, y, Paint::stroke(GREY, 0.45)));
    }
}

fn least<const N: usize>(lengths: [f32; N]) -> f32 {
    lengths.into_iter().fold(f32::INFINITY, f32::min)
}
