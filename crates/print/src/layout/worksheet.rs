//! A handout for a class, and its answer key.

use std::collections::HashMap;

use hiptrix_play::{GameKind, Start};

use super::puzzles::Puzzles;
use super::sheet::{Sheet, credit, explaining_codes, flow};
use super::{answers, first_starts, rules};
use crate::diagram::board::PLAIN;
use crate::drawing::{Anchor, BLACK, Block, DARK_GREY, Drawing, Paint, Shape, Style};
use crate::{Design, Document, Error, Item};

const TITLE: Style = Style::bold(18.0);
const NAME: Style = Style::regular(10.0).anchored(Anchor::End);
const HAIRLINE: Paint = Paint::stroke(DARK_GREY, 0.5);
const UNDERLINE: Paint = Paint::stroke(BLACK, 1.2);
/// In large print, rules that would take more of a page than this get one to themselves.
const MOST_FOR_RULES: f32 = 0.28;

/// A game's rules stand in full on the first page that has it, and in brief on each later one.
pub fn puzzles(title: String, items: &[Item], design: &Design) -> Document {
    let sheet = Sheet::new(design.paper, design.per_page);
    let width = sheet.inside().width;
    let header = underlined(title_and_name(&title, width), width);
    let mut puzzles = Puzzles::new(items, design.per_page, &PLAIN);
    let mut first_pages = HashMap::<GameKind, usize>::new();
    let mut bodies = Vec::new();
    if design.per_page == Some(1) {
        let (_, height) = sheet.room(&header);
        for start in first_starts(items) {
            if rules::summary(start, items, width).height > MOST_FOR_RULES * height {
                first_pages.insert(start.game(), bodies.len() + 1);
                bodies.extend(flow([rules::lesson(start, items, width)], height));
            }
        }
    }
    loop {
        let preface = |here: &[Item]| {
            let of_game = |start: &Start| match first_pages.get(&start.game()) {
                Some(&number) => rules::reminder(start, number, width),
                None => rules::summary(start, items, width),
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
    let note = explaining_codes(&credit(items), items);
    Document { title, pages: numbered(sheet, &header, bodies, &note), thinned: puzzles.thinned }
}

pub fn answer_key(title: &str, items: &[Item], design: &Design) -> Result<Document, Error> {
    let sheet = Sheet::new(design.paper, design.per_page);
    let width = sheet.inside().width;
    let title = format!("{title}: answers");
    let header = underlined(title_alone(&title, width), width);
    let bodies = answers::bodies(items, sheet.room(&header), &PLAIN)?;
    Ok(Document { title, pages: numbered(sheet, &header, bodies, &credit(items)), thinned: false })
}

fn title_alone(title: &str, width: f32) -> Block {
    Block { height: 23.0, shapes: vec![TITLE.write_within(title, (0.0, 16.0), width)] }
}

/// The pupil's name goes beside a short title, and below a long one.
fn title_and_name(title: &str, width: f32) -> Block {
    let blank = 0.3 * width;
    let room_beside = width - blank - NAME.width("Name") - 20.0;
    let is_short = 0.8 * TITLE.width(title) <= room_beside;
    let mut header = title_alone(title, if is_short { room_beside } else { width });
    if !is_short {
        header.height += 20.0;
    }
    let baseline = header.height - 7.0;
    header.shapes.push(NAME.write("Name", (width - blank - 5.0, baseline)));
    header.shapes.push(Shape::horizontal(width - blank, width, baseline + 1.0, HAIRLINE));
    header
}

fn underlined(mut header: Block, width: f32) -> Block {
    header.shapes.push(Shape::horizontal(0.0, width, header.height + 1.0, UNDERLINE));
    Block { height: header.height + 8.0, ..header }
}

fn numbered(sheet: Sheet, header: &Block, bodies: Vec<Block>, note: &str) -> Vec<Drawing> {
    let count = bodies.len();
    let frame =
        |(body, number)| sheet.framed(header, body, note, &format!("Page {number} of {count}"));
    bodies.into_iter().zip(1..).map(frame).collect()
}
