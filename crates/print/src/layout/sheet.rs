//! What every page has: margins, a header, and a footer with its number.

use super::first_starts;
use crate::drawing::{Anchor, Area, Block, DARK_GREY, Drawing, Shape, Style};
use crate::{Brand, Design, Item};

/// The margin is in points on the paper, so large print does not widen it.
pub const MARGIN: f32 = 40.0;
/// Large print makes no page narrower than this.
const NARROWEST_ZOOMED: f32 = 425.0;
/// Between its margins, a page that is narrower than this has room for only one column.
pub const NARROW: f32 = 440.0;
const FOOTER: f32 = 22.0;
const SMALL_PRINT: Style = Style::regular(7.5).coloured(DARK_GREY);

/// A blank page of some size, on which each page of a document is laid out.
#[derive(Clone, Copy)]
pub struct Sheet<'a> {
    pub brand: &'a Brand,
    width: f32,
    height: f32,
    zoom: f32,
}

impl<'a> Sheet<'a> {
    /// Large print is the usual layout on a smaller page, enlarged to fill the paper.
    pub fn new(design: &'a Design) -> Self {
        let wanted: f32 = match design.per_page {
            Some(1) => 1.4,
            Some(2) => 1.12,
            _ => 1.0,
        };
        Self::zoomed(design, wanted.min(design.paper.width / NARROWEST_ZOOMED).max(1.0))
    }

    pub fn zoomed(Design { paper, brand, .. }: &'a Design, zoom: f32) -> Self {
        Self { brand, width: paper.width / zoom, height: paper.height / zoom, zoom }
    }

    /// The part within the margins.
    pub fn inside(self) -> Area {
        Area { left: 0.0, top: 0.0, width: self.width, height: self.height }
            .inset(MARGIN / self.zoom)
    }

    /// Gives the width and the height that are left between a header and the footer.
    pub fn room(self, header: &Block) -> (f32, f32) {
        let Area { width, height, .. } = self.inside();
        // The footer has room for one line of links already.
        let more_lines = self.brand.imprint(SMALL_PRINT, width).len().saturating_sub(1);
        (width, height - header.height - FOOTER - more_lines as f32 * SMALL_PRINT.leading())
    }

    pub fn with(self, shapes: Vec<Shape>) -> Drawing {
        Drawing { zoom: self.zoom, ..Drawing::new((self.width, self.height), shapes) }
    }

    /// The footer has a note on the left, and the page's number on the right. Any links stand above them.
    pub fn framed(self, header: &Block, body: Block, note: &str, number: &str) -> Drawing {
        let inside = self.inside();
        let content = Block::from_iter([header.clone(), body]);
        let mut shapes: Vec<Shape> = content.at((inside.left, inside.top)).collect();
        let style = SMALL_PRINT;
        let baseline = inside.bottom() - 2.0;
        let room_for_note = inside.width - style.width(number) - 12.0;
        shapes.push(style.write_within(note, (inside.left, baseline), room_for_note));
        shapes.push(style.anchored(Anchor::End).write(number, (inside.right(), baseline)));
        for (line, rise) in self.brand.imprint(style, inside.width).iter().rev().zip(1u8..) {
            let at = (inside.left, baseline - f32::from(rise) * style.leading());
            shapes.push(style.write_within(line, at, inside.width));
        }
        self.with(shapes)
    }
}

/// Names the authors of the games that the items have.
pub fn credit(items: &[Item], brand: &Brand) -> String {
    let games = first_starts(items).into_iter().map(|start| start.game());
    Vec::from_iter(games.map(|game| brand.words.say(format!("{game}-credit")))).join(" ")
}

/// Adds to a footer's note what the QR codes are for, if there are any.
pub fn explaining_codes(note: &str, items: &[Item], brand: &Brand) -> String {
    match items.iter().any(|item| item.link.is_some()) {
        true => format!("{note}  ·  {}", brand.words.say("print-scan")),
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
