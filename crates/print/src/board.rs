//! The diagram of a start.

use hiptrix_notation::{Cell, Mark, Size};
use hiptrix_play::Start;

use crate::font::Font;
use crate::shape::{Area, BLACK, Colour, DARK_GREY, Drawing, GREY, Paint, Point, Shape, WHITE};
use crate::text::Style;

pub struct Palette {
    cells: [Colour; 2],
    grid: Colour,
    ink: Colour,
    labels: Colour,
    piece: Colour,
    coin: Colour,
}

/// No tints, which photocopy badly and hide pencil marks.
pub const PRINT: Palette = Palette {
    cells: [WHITE; 2],
    grid: GREY,
    ink: BLACK,
    labels: DARK_GREY,
    piece: Colour(0x333333),
    coin: WHITE,
};

const SCREEN: Palette = Palette {
    cells: [Colour(0xeadfc8), Colour(0xf6efdf)],
    grid: Colour(0xd3c4a5),
    ink: Colour(0x26303b),
    labels: Colour(0x665c4a),
    piece: Colour(0x1f5f78),
    coin: Colour(0xffd978),
};

/// The room for rank numbers and file letters, in cells.
const LABELS: f32 = 0.55;

/// Where a board's cells lie.
#[derive(Clone, Copy)]
pub struct BoardFigure {
    grid: Area,
    size: Size,
    cell: f32,
}

impl BoardFigure {
    /// As large as fits at the top left of `area`, labels included.
    pub fn fit(start: &Start, area: Area, largest_cell: f32) -> Self {
        let size = match start {
            Start::Hip(grid) => grid.size(),
            Start::Mathrix(grid, _) => grid.size(),
        };
        Self::fit_size(size, area, largest_cell)
    }

    /// Does the same for any board.
    pub fn fit_size(size: Size, area: Area, largest_cell: f32) -> Self {
        let columns = f32::from(size.columns);
        let rows = f32::from(size.rows);
        let cell =
            largest_cell.min(area.width / (columns + LABELS)).min(area.height / (rows + LABELS));
        let left = area.left + LABELS * cell;
        Self {
            grid: Area { left, top: area.top, width: columns * cell, height: rows * cell },
            size,
            cell,
        }
    }

    pub fn right(self) -> f32 {
        self.grid.right()
    }

    pub fn bottom(self) -> f32 {
        self.grid.bottom() + LABELS * self.cell
    }

    pub fn centre(self, Cell { file, rank }: Cell) -> Point {
        let x = self.grid.left + (f32::from(file) + 0.5) * self.cell;
        (x, self.grid.bottom() - (f32::from(rank) + 0.5) * self.cell)
    }

    /// The radius is in cells.
    pub fn disc(self, cell: Cell, radius: f32, paint: Paint) -> Shape {
        Shape::Circle { centre: self.centre(cell), radius: radius * self.cell, paint }
    }

    /// Fills a whole cell.
    pub fn tile(self, cell: Cell, colour: Colour) -> Shape {
        let (x, y) = self.centre(cell);
        let side = self.cell;
        let area = Area { left: x - side / 2.0, top: y - side / 2.0, width: side, height: side };
        Shape::Rectangle(area, Paint::fill(colour))
    }

    pub fn draw(self, shapes: &mut Vec<Shape>, start: &Start, palette: &Palette) {
        self.draw_grid(shapes, palette);
        self.draw_labels(shapes, palette);
        self.draw_pieces(shapes, start, palette);
    }

    pub fn draw_grid(self, shapes: &mut Vec<Shape>, palette: &Palette) {
        let Self { grid, size, cell: side } = self;
        for (rank, file) in
            (0..size.rows).flat_map(|rank| (0..size.columns).map(move |file| (rank, file)))
        {
            let colour = palette.cells[usize::from(rank + file) % 2];
            if colour != WHITE {
                shapes.push(self.tile(Cell { file, rank }, colour));
            }
        }
        let thin = Paint::stroke(palette.grid, self.thickness() / 2.0);
        for x in (1..size.columns).map(|file| grid.left + f32::from(file) * side) {
            shapes.push(Shape::Line((x, grid.top), (x, grid.bottom()), thin));
        }
        for y in (1..size.rows).map(|rank| grid.top + f32::from(rank) * side) {
            shapes.push(Shape::horizontal(grid.left, grid.right(), y, thin));
        }
        shapes.push(Shape::Rectangle(grid, Paint::stroke(palette.ink, self.thickness())));
    }

    pub fn draw_labels(self, shapes: &mut Vec<Shape>, palette: &Palette) {
        // Small boards need relatively larger labels to stay legible.
        let size = (0.28 * self.cell).max(7.5).min(0.5 * self.cell);
        let style = Style::new(Font::Regular, size).coloured(palette.labels);
        let offset = 0.55 * LABELS * self.cell;
        for rank in 0..self.size.rows {
            let (_, y) = self.centre(Cell { file: 0, rank });
            shapes.push(style.centre(&(rank + 1).to_string(), (self.grid.left - offset, y)));
        }
        for (file, letter) in (0..self.size.columns).zip('a'..='z') {
            let (x, _) = self.centre(Cell { file, rank: 0 });
            shapes.push(style.centre(&letter.to_string(), (x, self.grid.bottom() + offset)));
        }
    }

    pub fn draw_pieces(self, shapes: &mut Vec<Shape>, start: &Start, palette: &Palette) {
        match start {
            Start::Hip(grid) => {
                let pieces = grid.cells().filter(|&(_, mark)| mark == Mark::Piece);
                pieces.for_each(|(cell, _)| self.draw_piece(shapes, cell, palette));
            }
            Start::Mathrix(grid, _) => {
                let coins = grid.cells().filter_map(|(cell, coin)| Some((cell, coin?)));
                coins.for_each(|(cell, coin)| {
                    self.draw_coin(shapes, cell, &coin.to_string(), palette)
                });
            }
        }
    }

    pub fn draw_piece(self, shapes: &mut Vec<Shape>, cell: Cell, palette: &Palette) {
        shapes.push(self.disc(cell, 0.31, self.rimmed(palette.piece, palette)));
    }

    pub fn draw_coin(self, shapes: &mut Vec<Shape>, cell: Cell, face: &str, palette: &Palette) {
        shapes.push(self.disc(cell, 0.39, self.rimmed(palette.coin, palette)));
        let digit = Style::new(Font::Bold, 0.52 * self.cell).coloured(palette.ink);
        shapes.push(digit.centre(face, self.centre(cell)));
    }

    fn rimmed(self, colour: Colour, palette: &Palette) -> Paint {
        Paint::fill(colour).outlined(palette.ink, 0.8 * self.thickness())
    }

    fn thickness(self) -> f32 {
        (0.035 * self.cell).max(0.6)
    }
}

/// A board by itself, in colour.
pub fn picture(start: &Start) -> Drawing {
    const CELL: f32 = 60.0;
    const BORDER: f32 = 6.0;
    // The top and the right get as much room as the labels do, so that the grid is centred.
    let clear = BORDER + LABELS * CELL;
    let room = Area { left: BORDER, top: clear, width: f32::INFINITY, height: f32::INFINITY };
    let board = BoardFigure::fit(start, room, CELL);
    let mut shapes = Vec::new();
    board.draw(&mut shapes, start, &SCREEN);
    Drawing {
        width: board.right() + clear,
        height: board.bottom() + BORDER,
        background: Colour(0xfdfaf3),
        shapes,
    }
}
