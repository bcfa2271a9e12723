//! Deals the puzzles' cards onto pages.

use hiptrix_play::Start;

use super::card::{Card, Needs};
use crate::diagram::board::Palette;
use crate::drawing::Block;
use crate::{Brand, Design, Item};

const GUTTER: f32 = 24.0;
/// Each card has this much space above it.
const SPACING: f32 = 15.0;

pub struct Puzzles<'a> {
    items: &'a [Item],
    palette: &'a Palette,
    brand: &'a Brand,
    per_page: usize,
    /// This many are on pages already.
    dealt: usize,
    /// A page has had to hold fewer than `per_page`.
    pub thinned: bool,
}

impl<'a> Puzzles<'a> {
    pub fn new(items: &'a [Item], design: &'a Design, palette: &'a Palette) -> Self {
        let usual = |item: &Item| match item.start {
            Start::Hip(_) => 6,
            Start::Mathrix(..) => 4,
        };
        let usual = items.iter().map(usual).fold(items.len(), usize::min);
        let per_page = design.per_page.map_or(usual, usize::from);
        Self { items, palette, brand: &design.brand, per_page, dealt: 0, thinned: false }
    }

    /// Fills the next page. `preface` draws whatever stands above the puzzles that it is given.
    pub fn next_page(
        &mut self,
        (width, height): (f32, f32),
        preface: impl Fn(&[Item]) -> Block,
    ) -> Option<(&'a [Item], Block)> {
        let rest = &self.items[self.dealt..];
        if rest.is_empty() {
            return None;
        }
        let mut count = self.per_page;
        loop {
            let here = &rest[..count.min(rest.len())];
            let mut page = preface(here);
            let columns = if count < 4 { 1 } else { 2 };
            let card_width = (width + GUTTER) / columns as f32 - GUTTER;
            let card_height = (height - page.height) / count.div_ceil(columns) as f32 - SPACING;
            // A page's puzzles of one game are divided alike, so that their boards line up.
            let cards = Vec::from_iter(here.iter().map(|item| {
                let alike = here.iter().filter(|other| other.start.game() == item.start.game());
                Card::best(alike.fold(Needs::default(), Needs::covering), card_width, card_height)
            }));
            if count > 1 && !cards.iter().all(Card::is_legible) {
                count -= 1;
                continue;
            }
            for (place, (item, card)) in here.iter().zip(cards).enumerate() {
                let card = card.draw(self.dealt + place + 1, item, self.palette, self.brand);
                let left = (place % columns) as f32 * (card_width + GUTTER);
                let top = (place / columns) as f32 * (card_height + SPACING) + SPACING;
                page.shapes.extend(card.at((left, page.height + top)));
            }
            self.thinned |= here.len() < self.per_page.min(rest.len());
            self.dealt += here.len();
            return Some((here, Block { height, ..page }));
        }
    }
}
