//! A cover, the rules, the puzzles, and the answers at the back.

use super::puzzles::Puzzles;
use super::sheet::{Sheet, explaining_codes, flow};
use super::{answers, cover, first_starts, rules};
use crate::diagram::board::COLOURED;
use crate::drawing::{Block, Paint, Shape, Style};
use crate::{Design, Document, Error, Item};

pub fn document(title: String, items: &[Item], design: &Design) -> Result<Document, Error> {
    let sheet = Sheet::new(design.paper, design.per_page);
    let width = sheet.inside().width;
    let room = sheet.room(&header("", width));

    let games = first_starts(items).into_iter();
    let lessons = flow(games.map(|start| rules::lesson(start, items, width)), room.1);
    let mut puzzles = Puzzles::new(items, design.per_page, &COLOURED);
    let cards = std::iter::from_fn(|| Some(puzzles.next_page(room, |_| Block::default())?.1));
    let sections = [
        ("How to play", lessons, title.clone()),
        ("Puzzles", cards.collect(), explaining_codes(&title, items)),
        ("Answers", answers::bodies(items, room, &COLOURED)?, title.clone()),
    ];

    let mut contents = Vec::new();
    let mut pages = Vec::new();
    for (name, bodies, note) in sections {
        // The cover is page 1.
        let first = pages.len() + 2;
        contents.push((name, first));
        let header = header(name, width);
        let numbered = bodies.into_iter().zip(first..);
        pages.extend(numbered.map(|(body, n)| sheet.framed(&header, body, &note, &n.to_string())));
    }
    pages.insert(0, cover::drawing(&title, items, &contents, design.paper));
    Ok(Document { title, pages, thinned: puzzles.thinned })
}

fn header(section: &str, width: f32) -> Block {
    let name = Style::bold(16.0).coloured(COLOURED.piece).write(section, (0.0, 14.0));
    let rule = Shape::horizontal(0.0, width, 22.0, Paint::stroke(COLOURED.coin, 2.5));
    Block { height: 29.0, shapes: vec![name, rule] }
}
