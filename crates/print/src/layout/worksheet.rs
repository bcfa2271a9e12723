//! A handout for a class, and its answer key.

use std::collections::HashMap;

use hiptrix_play::{GameKind, Start};

use super::puzzles::Puzzles;
use super::sheet::{Sheet, credit, explaining_codes, flow};
use super::{answers, first_starts, rules};
use crate::diagram::board::PLAIN;
use crate::drawing::{Anchor, Area, BLACK, Block, DARK_GREY, Drawing, Paint, Shape, Style};
use crate::{Brand, Design, Document, Error, Item};

const TITLE: Style = Style::bold(18.0);
const NAME: Style = Style::regular(10.0).anchored(Anchor::End);
const HAIRLINE: Paint = Paint::stroke(DARK_GREY, 0.5);
const LOGO: Area = Area { left: 0.0, top: -2.0, width: 90.0, height: 22.0 };
/// In large print, rules that would take more of a page than this get one to themselves.
const MOST_FOR_RULES: f32 = 0.28;

/// A game's rules stand in full on the first page that has it, and in brief on each later one.
pub fn puzzles(title: String, items: &[Item], design: &Design) -> Document {
    let sheet = Sheet::new(design);
    let brand = &design.brand;
    let width = sheet.inside().width;
    let header = underlined(title_and_name(&title, width, brand), width, brand);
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
            let mut preface: Block = first_starts(here).into_iter().map(of_game).collect();
            preface.shapes.push(Shape::horizontal(0.0, width, preface.height, HAIRLINE));
            preface
        };
        let Some((here, body)) = puzzles.next_page(sheet.room(&header), preface) else { break };
        bodies.push(body);
        for item in here {
            first_pages.entry(item.start.game()).or_insert(bodies.len());
        }
    }
    let note = explaining_codes(&credit(items, brand), items, brand);
    Document { title, pages: numbered(sheet, &header, bodies, &note), thinned: puzzles.thinned }
}

pub fn answer_key(title: &str, items: &[Item], design: &Design) -> Result<Document, Error> {
    let sheet = Sheet::new(design);
    let brand = &design.brand;
    let width = sheet.inside().width;
    let title = brand.words.say_with("print-key-title", &[("title", &title)]);
    let header = underlined(title_alone(&title, width, brand), width, brand);
    let bodies = answers::bodies(items, sheet.room(&header), &PLAIN, brand)?;
    Ok(Document {
        title,
        pages: numbered(sheet, &header, bodies, &credit(items, brand)),
        thinned: false,
    })
}

/// Says how far a title stands in, to leave room for a logo.
fn indent(brand: &Brand) -> f32 {
    brand.logo.as_ref().map_or(0.0, |logo| logo.placed(LOGO).right() + 8.0)
}

fn title_alone(title: &str, width: f32, brand: &Brand) -> Block {
    let mut shapes = Vec::from_iter(brand.logo.iter().map(|logo| logo.placed(LOGO)));
    shapes.push(TITLE.write_within(title, (indent(brand), 16.0), width - indent(brand)));
    Block { height: 23.0, shapes }
}

/// The pupil's name goes beside a short title, and below a long one.
fn title_and_name(title: &str, width: f32, brand: &Brand) -> Block {
    let name = brand.words.say("print-name");
    let blank = 0.3 * width;
    let room_beside = width - blank - NAME.width(&name) - 20.0;
    let is_short = indent(brand) + 0.8 * TITLE.width(title) <= room_beside;
    let mut header = title_alone(title, if is_short { room_beside } else { width }, brand);
    if !is_short {
        header.height += 20.0;
    }
    let baseline = header.height - 7.0;
    header.shapes.push(NAME.write(&name, (width - blank - 5.0, baseline)));
    header.shapes.push(Shape::horizontal(width - blank, width, baseline + 1.0, HAIRLINE));
    header
}

fn underlined(mut header: Block, width: f32, brand: &Brand) -> Block {
    let pen = Paint::stroke(brand.accent.unwrap_or(BLACK), 1.2);
    header.shapes.push(Shape::horizontal(0.0, width, header.height + 1.0, pen));
    Block { height: header.height + 8.0, ..header }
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
