use hiptrix_notation::{Grid, Mark};
use hiptrix_play::{GameKind, GameOptions, Grade, Puzzle, RuleSet, Solver, Start};
use hiptrix_print::{Brand, Colour, Design, Document, Item, Layout, Link, Picture};
use hiptrix_words::Words;
use jiff::civil::date;
use roxmltree::Node;

pub const STANDARD_HIP: &str = "x.x.x./..xxxx/x..x../..x..x/xxxx../.x.x.x";

/// Printing needs only a legal line, so a short search is enough.
fn item(start: Start) -> Item {
    let solver = Solver { budget: 200, ..Solver::default() };
    let line = Puzzle::from_start(&start).unwrap().solve(&solver).line;
    let line = line.into_iter().map(|turn| turn.notation).collect();
    Item { start, grade: Some(Grade::Medium), date: Some(date(2027, 1, 4)), line, link: None }
}

pub fn written(game: GameKind, position: &str, line: &[&str]) -> Item {
    let puzzle = Puzzle::new(game, Some(position), &GameOptions::default()).unwrap();
    let line = line.iter().map(|&notation| notation.to_owned()).collect();
    Item { start: puzzle.as_start().unwrap(), grade: None, date: None, line, link: None }
}

/// Its line leaves the coin on `b2`.
pub fn won_deal() -> Item {
    written(GameKind::Mathrix, "224/..4", &["4=4 [c1]", "2+2=4 [c2]", "2=2 [a2]"])
}

/// Pieces stand on every third diagonal, from the one through `a1`.
pub fn hip(rows: u8, columns: u8) -> Item {
    item(Start::Hip(Grid::from_fn(rows, columns, |cell| {
        if cell.file % 3 == cell.rank % 3 { Mark::Piece } else { Mark::Empty }
    })))
}

/// Each coin shows its file.
pub fn mathrix(rows: u8, columns: u8, rules: RuleSet) -> Item {
    item(Start::Mathrix(Grid::from_fn(rows, columns, |cell| Some(cell.file)), rules))
}

/// The smallest, the largest and the most lopsided boards of both games, under every rule set.
pub fn mixture() -> Vec<Item> {
    let hips = [(1, 1), (2, 8), (8, 2), (4, 4), (6, 6), (8, 8)];
    let deals = [(1, 2), (6, 1), (3, 4), (4, 6), (6, 6)].into_iter().zip(RuleSet::ALL);
    let deals = deals.map(|((rows, columns), &rules)| mathrix(rows, columns, rules));
    hips.into_iter().map(|(rows, columns)| hip(rows, columns)).chain(deals).collect()
}

pub fn svg(layout: Layout, items: &[Item], design: &Design) -> String {
    Document::new(layout, items, design).unwrap().svg()
}

pub fn named<'a>(parent: Node<'a, 'a>, name: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    parent.descendants().filter(move |node| node.has_tag_name(name))
}

pub fn length(node: Node, name: &str) -> f32 {
    node.attribute(name).unwrap().parse().unwrap()
}

pub fn pages<'a>(svg: &'a roxmltree::Document) -> impl Iterator<Item = Node<'a, 'a>> {
    svg.root_element().children().filter(|node| node.has_tag_name("g"))
}

/// Gives the words of each page, in the order in which they are drawn.
pub fn words(layout: Layout, items: &[Item], design: &Design) -> Vec<String> {
    words_of(&svg(layout, items, design))
}

pub fn words_of(svg: &str) -> Vec<String> {
    let svg = roxmltree::Document::parse(svg).unwrap();
    let words = |page| named(page, "text").filter_map(|text| text.text()).collect::<Vec<_>>();
    pages(&svg).map(|page| words(page).join(" ")).collect()
}

#[track_caller]
pub fn assert_in_order(mut text: &str, parts: &[&str]) {
    for part in parts {
        text = text.split_once(part).unwrap_or_else(|| panic!("no {part:?} in {text:?}")).1;
    }
}

pub fn gazette(language: &str) -> Brand {
    let mut logo = tiny_skia::Pixmap::new(300, 60).unwrap();
    logo.fill(tiny_skia::Color::BLACK);
    Brand {
        words: Words::shipped(language).unwrap(),
        logo: Some(Picture(logo.into())),
        accent: Some(Colour(0xaa1122)),
        links: vec![Link {
            label: "Impressum".into(),
            address: "https://example.org/impressum".into(),
            written: "https://example.org/impressum".into(),
        }],
    }
}
