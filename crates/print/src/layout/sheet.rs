//! What every page has: margins, a header, and a footer with its number.

use hiptrix_play::Start;

use super::first_starts;
use crate::drawing::{Anchor, Area, Block, DARK_GREY, Drawing, Shape, Style};
use crate::{Item, Paper};

/// The margin is in points on the paper, so large print does not widen it.
const MARGIN: f32 = 40.0;
const FOOTER: f32 = 22.0;

/// A blank page of some size, on which each page of a document is laid out.
#[derive(Clone, Copy)]
pub struct Sheet {
    width: f32,
    height: f32,
    zoom: f32,
}

impl Sheet {
    /// Large print is the usual layout on a smaller page, enlarged to fill the paper.
    pub fn new(paper: Paper, per_page: Option<u8>) -> Self {
        let zoom = match per_page {
            Some(1) => 1.4,
            Some(2) => 1.12,
            _ => 1.0,
        };
        let (width, height) = match paper {
            Paper::A4 => (595.28, 841.89),
            Paper::Letter => (612.0, 792.0),
        };
        Self { width: width / zoom, height: height / zoom, zoom }
    }

    /// The part within the margins.
    pub fn inside(self) -> Area {
        let margin = MARGIN / self.zoom;
        let width = self.width - 2.0 * margin;
        Area { left: margin, top: margin, width, height: self.height - 2.0 * margin }
    }

    /// Gives the width and the height that are left between a header and the footer.
    pub fn room(self, header: &Block) -> (f32, f32) {
        (self.inside().width, self.inside().height - header.height - FOOTER)
    }

    pub fn with(self, shapes: Vec<Shape>) -> Drawing {
        Drawing { zoom: self.zoom, ..Drawing::new((self.width, self.height), shapes) }
    }

    /// The footer has a note on the left, and the page's number on the right.
    pub fn framed(self, header: &Block, body: Block, note: &str, number: &str) -> Drawing {
        let inside = self.inside();
        let content = Block::from_iter([header.clone(), body]);
        let mut shapes: Vec<Shape> = content.at((inside.left, inside.top)).collect();
        let style = Style::regular(7.5).coloured(DARK_GREY);
        let baseline = inside.bottom() - 2.0;
        let room_for_note = inside.width - style.width(number) - 12.0;
        shapes.push(style.write_within(note, (inside.left, baseline), room_for_note));
        shapes.push(style.anchored(Anchor::End).write(number, (inside.right(), baseline)));
        self.with(shapes)
    }
}

/// Names the authors of the games that the items have.
pub fn credit(items: &[Item]) -> String {
    let sentence = |start: &Start| {
        let author = match start {
            Start::Hip(_) => "Mark Thompson",
            Start::Mathrix(..) => "Clark D. Rodeffer",
        };
        format!("{} is by {author}.", start.game_name())
    };
    first_starts(items).into_iter().map(sentence).collect::<Vec<_>>().join(" ")
}

/// Adds to a footer's note what the QR codes are for, if there are any.
pub fn explaining_codes(note: &str, items: &[Item]) -> String {
    match items.iter().any(|item| item.link.is_some()) {
        true => format!("{note}  ·  Scan a puzzle's code to play it online."),
        false => note.to_owned(),
    }
}

/// Fills pages of some height. The blocks of a group stay together, unless no page could hold them.
pub fn flow(groups: impl IntoIterator<Item = Vec<Block>>, height: f32) -> Vec<Block> {
    let mut pages: Vec<Block> = Vec::new();
    for mut group in groups {
        if group.iter().map(|block| block.height).sum::<f32>() <= height {
            group = vec![Block::from_iter(group)];
        }
        for block in group {
            match pages.last_mut() {
                Some(page) if page.height + block.height <= height => page.append(block),
                _ => pages.push(block),
            }
        }
    }
    pages
}
