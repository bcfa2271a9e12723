//! A different sheet for each pupil, and a key that goes sheet by sheet.

use super::handout::{header_of_key, header_with_name, ruled_off};
use super::puzzles::Puzzles;
use super::sheet::{Sheet, credit, explaining_codes};
use super::{answers, first_starts, rules};
use crate::diagram::board::PLAIN;
use crate::drawing::Drawing;
use crate::{Design, Document, Error, Item};

const USUAL_PER_SHEET: u8 = 2;

/// Gives the name of each sheet, and its puzzles.
fn shares<'a>(items: &'a [Item], design: &'a Design) -> impl Iterator<Item = (String, &'a [Item])> {
    let name = |number: usize| design.brand.words.say_with("print-sheet", &[("number", &number)]);
    (1..).map(name).zip(items.chunks(design.per_page.unwrap_or(USUAL_PER_SHEET).into()))
}

pub fn sheets(title: String, items: &[Item], design: &Design) -> Result<Document, Error> {
    let per_sheet = design.per_page.unwrap_or(USUAL_PER_SHEET);
    let design = &Design { per_page: Some(per_sheet), ..design.clone() };
    let page = |(name, here): (String, &[Item])| {
        // One puzzle is in large print, unless that leaves no room for its rules.
        let large = (per_sheet == 1).then(|| Sheet::new(design));
        let mut blanks = large.into_iter().chain([Sheet::zoomed(design, 1.0)]);
        let drawn = blanks.find_map(|sheet| draw(sheet, &title, &name, here, design));
        drawn.ok_or(Error::SheetTooFull(per_sheet.into()))
    };
    let pages = shares(items, design).map(page).collect::<Result<_, _>>()?;
    Ok(Document::of(title, pages))
}

fn draw(sheet: Sheet, title: &str, name: &str, here: &[Item], design: &Design) -> Option<Drawing> {
    let brand = sheet.brand;
    let width = sheet.inside().width;
    let header = header_with_name(&format!("{title} · {name}"), width, brand);
    let rules =
        first_starts(here).into_iter().map(|start| rules::summary(start, here, width, brand));
    let preface = ruled_off(rules.collect(), width);
    let (body, is_legible) =
        Puzzles::new(here, design, &PLAIN).page(here.len(), sheet.room(&header), preface);
    let note = explaining_codes(&credit(here, brand), here, brand);
    is_legible.then(|| sheet.framed(&header, body, &note, name))
}

pub fn key(title: &str, items: &[Item], design: &Design) -> Result<Document, Error> {
    let sheet = Sheet::zoomed(design, 1.0);
    let brand = &design.brand;
    let title = brand.words.say_with("print-key-title", &[("title", &title)]);
    let mut pages = Vec::new();
    for (name, here) in shares(items, design) {
        let header = header_of_key(&format!("{title} · {name}"), sheet.inside().width, brand);
        let bodies = answers::bodies(here, sheet.room(&header), &PLAIN, brand)?;
        let note = credit(here, brand);
        pages.extend(bodies.into_iter().map(|body| sheet.framed(&header, body, &note, &name)));
    }
    Ok(Document::of(title, pages))
}
