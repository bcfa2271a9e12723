//! Deals the puzzles' cards onto pages.

use hiptrix_play::{GameKind, Start};

use super::card::{Needs, Plan};
use crate::Item;
use crate::diagram::board::Palette;
use crate::drawing::Block;

const GUTTER: f32 = 24.0;
/// Each card has this much space above it.
const SPACING: f32 = 15.0;

pub struct Puzzles<'a> {
    items: &'a [Item],
    palette: &'a Palette,
    per_page: usize,
    /// This many are on pages already.
    dealt: usize,
    /// A page has had to hold fewer than `per_page`.
    pub thinned: bool,
}

impl<'a> Puzzles<'a> {
    pub fn new(items: &'a [Item], per_page: Option<u8>, palette: &'a Palette) -> Self {
        let usual = |item: &Item| match item.start {
            Start::Hip(_) => 6,
            Start::Mathrix(..) => 4,
        };
        let usual = items.iter().map(usual).fold(items.len(), usize::min);
        let per_page = per_page.map_or(usual, usize::from);
        Self { items, palette, per_page, dealt: 0, thinned: false }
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
        let mut places = self.per_page;
        loop {
            let here = &rest[..places.min(rest.len())];
            let mut page = preface(here);
            let grid = Grid::new(places, width, height - page.height);
            let plans: Vec<Plan> =
                here.iter().map(|item| grid.plan(item.start.game(), here)).collect();
            if places > 1 && !plans.iter().all(Plan::is_legible) {
                places -= 1;
                continue;
            }
            for (place, (item, plan)) in here.iter().zip(plans).enumerate() {
                let card = plan.draw(self.dealt + place + 1, item, self.palette);
                let left = (place % grid.columns) as f32 * (grid.width + GUTTER);
                let top = (place / grid.columns) as f32 * (grid.height + SPACING) + SPACING;
                page.shapes.extend(card.at((left, page.height + top)));
            }
            self.thinned |= here.len() < self.per_page.min(rest.len());
            self.dealt += here.len();
            return Some((here, Block { height, ..page }));
        }
    }
}

/// The places on a page, which are all of one size.
struct Grid {
    columns: usize,
    width: f32,
    height: f32,
}

impl Grid {
    fn new(places: usize, page_width: f32, page_height: f32) -> Self {
        let columns = if places < 4 { 1 } else { 2 };
        let width = (page_width + GUTTER) / columns as f32 - GUTTER;
        let height = page_height / places.div_ceil(columns) as f32 - SPACING;
        Self { columns, width, height }
    }

    /// A page's puzzles of one game share a plan, so that their boards line up.
    fn plan(&self, game: GameKind, page: &[Item]) -> Plan {
        let alike = page.iter().filter(|item| item.start.game() == game);
        let needs = alike.map(Needs::of).reduce(Needs::covering).expect("the game is on the page");
        Plan::best(needs, self.width, self.height)
    }
}
