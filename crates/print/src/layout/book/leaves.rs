//! Pages that face each other. An odd one lies on the right, and has its wider margin on the left.

use crate::drawing::{Anchor, Area, Block, Colour, Drawing, GREY, Paint, Shape, Style};
use crate::layout::sheet::{MARGIN, Sheet};
use crate::press::{GUTTER, in_black_ink};

const RUNNING_HEAD: Style = Style::bold(10.0);
const FOLIO: Style = Style::regular(9.0);
const HEAD: f32 = 22.0;
const FOOT: f32 = 22.0;
const SQUARE: f32 = 18.0;

pub struct Leaves<'a> {
    sheet: Sheet<'a>,
    pages: Vec<Drawing>,
}

impl<'a> Leaves<'a> {
    pub fn new(sheet: Sheet<'a>) -> Self {
        Self { sheet, pages: Vec::new() }
    }

    fn inside(&self, number: usize) -> Area {
        let binding = GUTTER - MARGIN;
        let Area { left, top, width, height } = self.sheet.inside();
        Area { left: left + (number % 2) as f32 * binding, top, width: width - binding, height }
    }

    /// Gives the width and the height that a page has for its body.
    pub fn room(&self) -> (f32, f32) {
        let Area { width, height, .. } = self.inside(1);
        (width, height - HEAD - FOOT)
    }

    pub fn next_number(&self) -> usize {
        self.pages.len() + 1
    }

    fn bare(&self, number: usize, body: Block) -> Drawing {
        let inside = self.inside(number);
        self.sheet.with(body.at((inside.left, inside.top + HEAD)).collect())
    }

    /// Adds a page with no running head and no number.
    pub fn add_bare(&mut self, body: Block) {
        self.pages.push(self.bare(self.next_number(), body));
    }

    pub fn replace_bare(&mut self, number: usize, body: Block) {
        self.pages[number - 1] = self.bare(number, body);
    }

    /// The section's name and the page's number stand at the outer edge, where a thumb finds them.
    pub fn add(&mut self, section: &str, body: Block) {
        let number = self.next_number();
        let inside = self.inside(number);
        let (anchor, x) = if number % 2 == 1 {
            (Anchor::End, inside.right())
        } else {
            (Anchor::Start, inside.left)
        };
        let mut page = self.bare(number, body);
        page.shapes.extend([
            RUNNING_HEAD.anchored(anchor).write_within(
                section,
                (x, inside.top + 9.0),
                inside.width,
            ),
            Shape::horizontal(
                inside.left,
                inside.right(),
                inside.top + 14.0,
                Paint::stroke(GREY, 0.75),
            ),
            FOLIO.anchored(anchor).write(&number.to_string(), (x, inside.bottom() - 2.0)),
        ]);
        self.pages.push(page);
    }

    /// Adds squared paper until the number of pages will do. A press takes few blank ones.
    pub fn fill_up(&mut self, will_do: impl Fn(usize) -> bool) {
        let (width, height) = self.room();
        let columns = (width / SQUARE) as u8;
        let side = width / f32::from(columns);
        let rows = (height / side) as u8;
        let pen = Paint::stroke(Colour(0xcccccc), 0.75);
        let at = |count: u8| f32::from(count) * side;
        let down =
            (0..=columns).map(|column| Shape::Line((at(column), 0.0), (at(column), at(rows)), pen));
        let across = (0..=rows).map(|row| Shape::horizontal(0.0, width, at(row), pen));
        let paper = Block { height, shapes: down.chain(across).collect() };
        while !will_do(self.pages.len()) {
            self.add(&self.sheet.brand.words.say("print-notes"), paper.clone());
        }
    }

    pub fn into_pages(self) -> Vec<Drawing> {
        self.pages.into_iter().map(in_black_ink).collect()
    }
}
