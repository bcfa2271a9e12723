//! Deals the puzzles' cards onto pages.

use super::card::{Card, Needs};
use super::sheet::NARROW;
use crate::diagram::board::Palette;
use crate::drawing::{Block, Shape};
use crate::{Design, Item};

const GUTTER: f32 = 24.0;
/// Each card has this much space above it.
const SPACING: f32 = 15.0;

pub struct Puzzles<'a> {
    /// These are on no page yet.
    rest: &'a [Item],
    palette: &'a Palette,
    design: &'a Design,
    count: usize,
    pub next_number: usize,
    /// A page holds fewer puzzles if it would otherwise have smaller type than this.
    pub smallest_type: f32,
    /// A page has had to hold fewer than it was meant to.
    pub thinned: bool,
}

impl<'a> Puzzles<'a> {
    pub fn new(items: &'a [Item], design: &'a Design, palette: &'a Palette) -> Self {
        let count = items.len();
        Self {
            rest: items,
            palette,
            design,
            count,
            next_number: 1,
            smallest_type: 0.0,
            thinned: false,
        }
    }

    /// Fills the next page. `preface` draws whatever stands above the puzzles that it is given.
    pub fn next_page(
        &mut self,
        room: (f32, f32),
        preface: impl Fn(&[Item]) -> Block,
    ) -> Option<(&'a [Item], Block)> {
        if self.rest.is_empty() {
            return None;
        }
        let usual = if room.0 < NARROW { 2 } else { 4 };
        let most = self.design.per_page.map_or(self.count.min(usual), usize::from);
        let (here, page) = (1..=most).rev().find_map(|places| {
            let here = &self.rest[..places.min(self.rest.len())];
            let (page, is_legible) = self.page(places, room, preface(here));
            (is_legible || places == 1).then_some((here, page))
        })?;
        self.thinned |= here.len() < most.min(self.rest.len());
        self.rest = &self.rest[here.len()..];
        self.next_number += here.len();
        Some((here, page))
    }

    /// Draws the next puzzles below a preface, on a page of so many places. Says whether that is legible.
    pub fn page(
        &self,
        places: usize,
        (width, height): (f32, f32),
        mut page: Block,
    ) -> (Block, bool) {
        let here = &self.rest[..places.min(self.rest.len())];
        let columns = if places < 4 { 1 } else { 2 };
        let card_width = (width + GUTTER) / columns as f32 - GUTTER;
        let card_height = (height - page.height) / places.div_ceil(columns) as f32 - SPACING;
        // Whoever has chosen a number of puzzles gets it, even at the cost of the spare grids.
        let may_drop_grids = places == 1 || self.design.per_page.is_some();
        let mut is_legible = true;
        for (place, item) in here.iter().enumerate() {
            // A page's puzzles of one game are divided alike, so that their boards line up.
            let alike = here.iter().filter(|other| other.start.game() == item.start.game());
            let needs = alike.fold(Needs::default(), Needs::covering);
            let mut card = Card::best(needs, card_width, card_height);
            if may_drop_grids && !card.is_legible() {
                card = Card::best(needs.without_grids(), card_width, card_height);
            }
            let drawn = card.draw(self.next_number + place, item, self.palette, &self.design.brand);
            let is_tiny = |shape: &Shape| matches!(shape, Shape::Text(text) if text.style.size < self.smallest_type);
            is_legible &= card.is_legible() && !drawn.shapes.iter().any(is_tiny);
            let left = (place % columns) as f32 * (card_width + GUTTER);
            let top = (place / columns) as f32 * (card_height + SPACING) + SPACING;
            page.shapes.extend(drawn.at((left, page.height + top)));
        }
        (Block { height, ..page }, is_legible)
    }
}
