//! The diagram of a start.

use hiptrix_notation::{Cell, Mark, Size};
use hiptrix_play::Start;

use crate::drawing::{
    Area, BLACK, Colour, DARK_GREY, Drawing, GREY, Paint, Point, Shape, Style, WHITE,
};
use crate::press::SMALLEST_TYPE;

pub struct Palette {
    pub cells: [Colour; 2],
    pub grid: Colour,
    pub ink: Colour,
    pub labels: Colour,
    /// Headings have this colour too.
    pub piece: Colour,
    pub coin: Colour,
}

/// This palette has no tints, because they photocopy badly and hide pencil marks.
pub const PLAIN: Palette = Palette {
    cells: [WHITE; 2],
    grid: GREY,
    ink: BLACK,
    labels: DARK_GREY,
    piece: Colour(0x333333),
    coin: WHITE,
};

pub const COLOURED: Palette = Palette {
    cells: [Colour(0xeadfc8), Colour(0xf6efdf)],
    grid: Colour(0xd3c4a5),
    ink: Colour(0x26303b),
    labels: Colour(0x665c4a),
    piece: Colour(0x1f5f78),
    coin: Colour(0xffd978),
};

pub const CREAM: Colour = Colour(0xfdfaf3);

/// The room for rank numbers and file letters, in cells.
pub const LABELS: f32 = 0.55;
/// A piece's radius, in cells.
pub const PIECE_RADIUS: f32 = 0.31;

pub fn size_of(start: &Start) -> Size {
    match start {
        Start::Hip(grid) => grid.size(),
        Start::Mathrix(grid, _) => grid.size(),
    }
}

/// Gives a board's width and height in cells, with its labels.
pub fn extent(size: Size) -> (f32, f32) {
    (f32::from(size.columns) + LABELS, f32::from(size.rows) + LABELS)
}

/// Where a board's cells lie.
#[derive(Clone, Copy)]
pub struct BoardFigure {
    pub grid: Area,
    size: Size,
    /// The side of a cell.
    pub cell: f32,
}

impl BoardFigure {
    /// The grid itself begins at the corner.
    pub fn bare(size: Size, (left, top): Point, cell: f32) -> Self {
        let width = f32::from(size.columns) * cell;
        let height = f32::from(size.rows) * cell;
        Self { grid: Area { left, top, width, height }, size, cell }
    }

    /// The rank numbers begin at the corner.
    pub fn labelled(size: Size, (left, top): Point, cell: f32) -> Self {
        Self::bare(size, (left + LABELS * cell, top), cell)
    }

    /// Says where the file letters end.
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
        let corner = (x - self.cell / 2.0, y - self.cell / 2.0);
        Shape::Rectangle(Area::square(corner, self.cell), Paint::fill(colour))
    }

    pub fn draw(self, shapes: &mut Vec<Shape>, start: &Start, palette: &Palette) {
        self.draw_cells(shapes, palette);
        self.draw_grid(shapes, palette);
        self.draw_labels(shapes, palette);
        self.draw_pieces(shapes, start, palette);
    }

    pub fn draw_cells(self, shapes: &mut Vec<Shape>, palette: &Palette) {
        let [dark, light] = palette.cells;
        shapes.push(Shape::Rectangle(self.grid, Paint::fill(light)));
        if dark != light {
            for rank in 0..self.size.rows {
                let files = (rank % 2..self.size.columns).step_by(2);
                shapes.extend(files.map(|file| self.tile(Cell { file, rank }, dark)));
            }
        }
    }

    pub fn draw_grid(self, shapes: &mut Vec<Shape>, palette: &Palette) {
        let Self { grid, size, cell: side } = self;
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
        let size = (0.28 * self.cell).max(8.0).min(0.45 * self.cell).max(SMALLEST_TYPE);
        let style = Style::regular(size).coloured(palette.labels);
        let offset = 0.55 * LABELS * self.cell;
        for rank in 0..self.size.rows {
            let (_, y) = self.centre(Cell { file: 0, rank });
            shapes.push(style.centre(&(rank + 1).to_string(), (self.grid.left - offset, y)));
        }
        for (file, letter) in (0..self.size.columns).zip('a'..='z') {
            let (x, _) = self.centre(Cell { file, rank: 0 });
            shapes.push(style.centre(&letter.to_string(), (x, self.grid.bottom() + 0.9 * offset)));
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
        shapes.push(self.disc(cell, PIECE_RADIUS, self.rimmed(palette.piece, palette)));
    }

    pub fn draw_coin(self, shapes: &mut Vec<Shape>, cell: Cell, face: &str, palette: &Palette) {
        shapes.push(self.disc(cell, 0.39, self.rimmed(palette.coin, palette)));
        let digit = Style::bold(0.5 * self.cell).coloured(palette.ink);
        shapes.push(digit.centre(face, self.centre(cell)));
    }

    /// Gives a coin a second rim, to say that it can be the last.
    pub fn ring(self, cell: Cell, palette: &Palette) -> Shape {
        self.disc(cell, 0.465, Paint::stroke(palette.ink, 1.4 * self.thickness()))
    }

    fn rimmed(self, colour: Colour, palette: &Palette) -> Paint {
        Paint::fill(colour).outlined(palette.ink, 0.8 * self.thickness())
    }

    fn thickness(self) -> f32 {
        (0.033 * self.cell).max(0.55)
    }
}

/// Draws a board by itself, in colour.
pub fn picture(start: &Start, cell: f32, palette: &Palette) -> Drawing {
    let border = 0.1 * cell;
    // The top and the right get as much room as the labels do, so that the grid is centred.
    let clear = border + LABELS * cell;
    let board = BoardFigure::bare(size_of(start), (clear, clear), cell);
    let mut shapes = Vec::new();
    board.draw(&mut shapes, start, palette);
    let width = board.grid.right() + clear;
    let height = board.grid.bottom() + clear;
    Drawing { width, height, zoom: 1.0, background: CREAM, shapes }
}
