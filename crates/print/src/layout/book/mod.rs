//! A book for a press: chapters of puzzles between the rules and the answers, and a cover of its own.

mod front;
mod jacket;
mod leaves;

use hiptrix_play::{GameKind, RuleSet};

use self::leaves::Leaves;
use super::puzzles::Puzzles;
use super::sheet::{Sheet, flow};
use super::{answers, first_starts, rules};
use crate::diagram::board::PLAIN;
use crate::drawing::{Block, Style};
use crate::press::{FEWEST_PAGES, MOST_PAGES, SMALLEST_TYPE};
use crate::{Brand, Design, Document, Error, Item};

const CONTENTS_PAGE: usize = 3;
const HEADING: Style = Style::bold(14.0);
const ADVICE: Style = Style::regular(10.5);

pub fn interior(title: String, items: &[Item], design: &Design) -> Result<Document, Error> {
    // A book outlives the calendar that its puzzles came from.
    let items = &Vec::from_iter(items.iter().map(|item| Item { date: None, ..item.clone() }));
    let brand = &design.brand;
    let mut book = Leaves::new(Sheet::new(design));
    let room @ (width, height) = book.room();
    book.add_bare(front::title_page(&title, items, design, room));
    book.add_bare(front::copyright_page(&title, items, design, room));
    book.add_bare(Block::default());

    let mut contents = Vec::new();
    let mut add_section = |book: &mut Leaves, name: String, bodies: Vec<Block>| {
        contents.push((name.clone(), book.next_number()));
        bodies.into_iter().for_each(|body| book.add(&name, body));
    };
    let lessons =
        first_starts(items).into_iter().map(|start| rules::lesson(start, items, width, brand));
    add_section(&mut book, brand.words.say("how-to-play"), flow(lessons, height));
    add_section(
        &mut book,
        brand.words.say("print-advice"),
        flow(advice(items, width, brand), height),
    );

    let (mut first, mut thinned) = (1, false);
    for (chapter, number) in items.chunk_by(|one, next| one.grade == next.grade).zip(1..) {
        let (name, opening) = front::chapter_page(number, first, chapter, brand, room);
        let mut puzzles = Puzzles::new(chapter, design, &PLAIN);
        (puzzles.next_number, puzzles.smallest_type) = (first, SMALLEST_TYPE);
        let cards = std::iter::from_fn(|| Some(puzzles.next_page(room, |_| Block::default())?.1));
        book.fill_up(|count| count % 2 == 0);
        add_section(&mut book, name, [opening].into_iter().chain(cards).collect());
        first += chapter.len();
        thinned |= puzzles.thinned;
    }
    let answers = answers::list::blocks(items, width, brand)?.into_iter().map(|block| vec![block]);
    add_section(&mut book, brand.words.say("print-answers"), flow(answers, height));
    book.fill_up(|count| count % 2 == 0 && count >= FEWEST_PAGES);
    book.replace_bare(CONTENTS_PAGE, front::contents_page(&contents, brand, room));

    let pages = book.into_pages();
    if pages.len() > MOST_PAGES {
        return Err(Error::BookTooThick(pages.len()));
    }
    Ok(Document { thinned, ..Document::for_press(title, pages)? })
}

pub fn cover(title: String, items: &[Item], design: &Design) -> Result<Document, Error> {
    let pages = interior(title.clone(), items, design)?.page_count();
    let drawing = jacket::drawing(&title, items, design, pages);
    Document::for_press(title, vec![drawing])
}

fn advice(items: &[Item], width: f32, brand: &Brand) -> Vec<Vec<Block>> {
    let has_tricks = items.iter().any(|item| item.start.rules() >= Some(RuleSet::Powers));
    let paragraph = |style: Style, words: &str| {
        let mut block = Block::blank(0.7 * style.size);
        block.paragraph(style, words, 0.0, width);
        block
    };
    let of_game = |game: GameKind| {
        let count = if game == GameKind::Mathrix && !has_tricks { 2 } else { 3 };
        let points =
            (1..=count).map(|number| brand.words.say(format!("print-{game}-advice-{number}")));
        let points = points.map(|point| paragraph(ADVICE, &point));
        let heading = paragraph(HEADING, &brand.game_name(game));
        [heading].into_iter().chain(points).chain([Block::blank(ADVICE.size)]).collect()
    };
    first_starts(items).into_iter().map(|start| of_game(start.game())).collect()
}
