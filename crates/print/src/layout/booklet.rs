//! A cover, the rules, the puzzles, and the answers at the back.

use super::puzzles::Puzzles;
use super::sheet::{Sheet, explaining_codes, flow};
use super::{answers, cover, first_starts, rules};
use crate::drawing::{Area, Block, Paint, Shape, Style};
use crate::{Brand, Design, Document, Error, Item};

pub fn document(title: String, items: &[Item], design: &Design) -> Result<Document, Error> {
    let sheet = Sheet::new(design);
    let brand = &design.brand;
    let palette = &brand.palette();
    let width = sheet.inside().width;
    let room = sheet.room(&header("", width, brand));

    let games = first_starts(items).into_iter();
    let lessons = flow(games.map(|start| rules::lesson(start, items, width, brand)), room.1);
    let mut puzzles = Puzzles::new(items, design, palette);
    let cards = std::iter::from_fn(|| Some(puzzles.next_page(room, |_| Block::default())?.1));
    let sections = [
        (brand.words.say("how-to-play"), lessons, title.clone()),
        (brand.words.say("puzzles"), cards.collect(), explaining_codes(&title, items, brand)),
        (
            brand.words.say("print-answers"),
            answers::bodies(items, room, palette, brand)?,
            title.clone(),
        ),
    ];

    let mut contents = Vec::new();
    let mut pages = Vec::new();
    for (name, bodies, note) in sections {
        // The cover is page 1.
        let first = pages.len() + 2;
        let header = header(&name, width, brand);
        contents.push((name, first));
        let numbered = bodies.into_iter().zip(first..);
        pages.extend(numbered.map(|(body, n)| sheet.framed(&header, body, &note, &n.to_string())));
    }
    pages.insert(0, cover::drawing(&title, items, &contents, design));
    Ok(Document { thinned: puzzles.thinned, ..Document::of(title, pages) })
}

fn header(section: &str, width: f32, brand: &Brand) -> Block {
    const LOGO: (f32, f32) = (90.0, 18.0);
    let palette = brand.palette();
    let name = Style::bold(16.0).coloured(palette.piece);
    let mut shapes = vec![
        name.write_within(section, (0.0, 14.0), width - LOGO.0),
        Shape::horizontal(0.0, width, 22.0, Paint::stroke(palette.coin, 2.5)),
    ];
    shapes.extend(brand.logo.iter().map(|logo| {
        let left = width - logo.size_within(LOGO).0;
        logo.placed(Area { left, top: 0.0, width: LOGO.0, height: LOGO.1 })
    }));
    Block { height: 29.0, shapes }
}
