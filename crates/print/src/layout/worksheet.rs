//! A handout that is the same for every pupil, and its answer key.

use std::collections::HashMap;

use hiptrix_play::{GameKind, Start};

use super::handout::{header_of_key, header_with_name, ruled_off};
use super::puzzles::Puzzles;
use super::sheet::{Sheet, credit, explaining_codes, flow};
use super::{answers, first_starts, rules};
use crate::diagram::board::PLAIN;
use crate::drawing::{Block, Drawing};
use crate::{Design, Document, Error, Item};

/// In large print, rules that would take more of a page than this get one to themselves.
const MOST_FOR_RULES: f32 = 0.28;

/// A game's rules stand in full on the first page that has it, and in brief on each later one.
pub fn puzzles(title: String, items: &[Item], design: &Design) -> Document {
    let sheet = Sheet::new(design);
    let brand = &design.brand;
    let width = sheet.inside().width;
    let header = header_with_name(&title, width, brand);
    let mut puzzles = Puzzles::new(items, design, &PLAIN);
    let mut first_pages = HashMap::<GameKind, usize>::new();
    let mut bodies = Vec::new();
    if design.per_page == Some(1) {
        let (_, height) = sheet.room(&header);
        for start in first_starts(items) {
            if rules::summary(start, items, width, brand).height > MOST_FOR_RULES * height {
                first_pages.insert(start.game(), bodies.len() + 1);
                bodies.extend(flow([rules::lesson(start, items, width, brand)], height));
            }
        }
    }
    loop {
        let preface = |here: &[Item]| {
            let of_game = |start: &Start| match first_pages.get(&start.game()) {
                Some(&number) => rules::reminder(start, number, width, brand),
                None => rules::summary(start, items, width, brand),
            };
            ruled_off(first_starts(here).into_iter().map(of_game).collect(), width)
        };
        let Some((here, body)) = puzzles.next_page(sheet.room(&header), preface) else { break };
        bodies.push(body);
        for item in here {
            first_pages.entry(item.start.game()).or_insert(bodies.len());
        }
    }
    let note = explaining_codes(&credit(items, brand), items, brand);
    let pages = numbered(sheet, &header, bodies, &note);
    Document { thinned: puzzles.thinned, ..Document::of(title, pages) }
}

pub fn answer_key(title: &str, items: &[Item], design: &Design) -> Result<Document, Error> {
    let sheet = Sheet::new(design);
    let brand = &design.brand;
    let width = sheet.inside().width;
    let title = brand.words.say_with("print-key-title", &[("title", &title)]);
    let header = header_of_key(&title, width, brand);
    let bodies = answers::bodies(items, sheet.room(&header), &PLAIN, brand)?;
    Ok(Document::of(title, numbered(sheet, &header, bodies, &credit(items, brand))))
}

fn numbered(sheet: Sheet, header: &Block, bodies: Vec<Block>, note: &str) -> Vec<Drawing> {
    let count = bodies.len();
    let frame = |(body, number): (Block, usize)| {
        let page =
            sheet.brand.words.say_with("print-page-of", &[("number", &number), ("count", &count)]);
        sheet.framed(header, body, note, &page)
    };
    bodies.into_iter().zip(1..).map(frame).collect()
}
