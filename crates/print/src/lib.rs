//! Worksheets, class sets, booklets, books, answer keys, charts, and images of boards and lines.
//!
//! An [`Item`] is a puzzle to print. A [`Document`] lays items out in a [`Layout`], by a [`Design`],
//! and can then be written as PDF, SVG or PNG. The free functions each give one image by itself.
//!
//! Inside, `layout` places `diagram`s and text on a page as the shapes of a `drawing`, and `format`
//! writes those shapes as a file. So a page is drawn once, and is the same in every format.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

mod brand;
mod chart;
mod diagram;
mod drawing;
mod format;
mod layout;
mod paper;
mod press;

use hiptrix_notation::counted;
use hiptrix_play::{Grade, Puzzle, Start};
use jiff::civil::Date;

pub use crate::brand::{Brand, Link};
pub use crate::chart::{deals_svg, layers_svg};
use crate::diagram::code::LONGEST_ADDRESS;
use crate::diagram::{board, frame};
pub use crate::drawing::{Area, Colour, Picture};
use crate::drawing::{Block, Drawing, Font, Paint, Shape, WHITE};
pub use crate::format::pdf::SIGNATURE as PDF_SIGNATURE;
use crate::format::{pdf, png, svg};
use crate::layout::{book, booklet, class, game_names, worksheet};
pub use crate::paper::Paper;
use crate::press::{MOST_PAGES, SMALLEST_TYPE};

/// A page has places for up to this many puzzles.
pub const MOST_PER_PAGE: u8 = 6;

/// The side of a cell in the site's images, in pixels.
const SCREEN_CELL: f32 = 60.0;
/// The preview of a link has this size in pixels, and its logo at most that.
const PREVIEW: (f32, f32) = (800.0, 420.0);
pub const PREVIEW_LOGO: (f32, f32) = (140.0, 140.0);

/// One puzzle to print.
#[derive(Clone, Debug)]
pub struct Item {
    pub start: Start,
    pub grade: Option<Grade>,
    pub date: Option<Date>,
    /// A winning line, with each move as its author wrote it. Only answers show it,
    /// but an easy deal's card marks the coin that it leaves.
    pub line: Vec<String>,
    /// The address for its QR code.
    pub link: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Design {
    /// By default, the title is the names of the games.
    pub title: Option<String>,
    pub paper: Paper,
    /// From 1, which is large print, to [`MOST_PER_PAGE`].
    pub per_page: Option<u8>,
    pub brand: Brand,
    /// Only a book names these two.
    pub author: Option<String>,
    pub year: i16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Worksheet,
    AnswerKey,
    /// A page for each pupil, which needs no other.
    Class,
    ClassKey,
    Booklet,
    /// It has a chapter for each run of puzzles of one grade.
    Book,
    BookCover,
}

/// Why some puzzles cannot be printed. What was given is always to blame.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot print {words:?}: the font has no {missing:?} (U+{:04X})", u32::from(*missing))]
    MissingCharacter { words: String, missing: char },
    #[error("{0} is too long for a QR code: the limit is {LONGEST_ADDRESS} characters")]
    LinkTooLong(String),
    #[error("cannot draw the answer of {start}: {cause}")]
    BadLine { start: Start, cause: Box<hiptrix_play::Error> },
    #[error("a sheet has no room for its rules and {}: put fewer on each, or choose a smaller board or larger paper", counted(*.0 as u64, "puzzle"))]
    SheetTooFull(usize),
    #[error("this book would have {0} pages, and the limit is {MOST_PAGES}: take fewer puzzles")]
    BookTooThick(usize),
    #[error(
        "{0:?} fits only in type of under {SMALLEST_TYPE} pt, which a press refuses: shorten it, or choose larger paper"
    )]
    TypeTooSmall(String),
}

/// Pages that are ready to be written in any format.
pub struct Document {
    title: String,
    pages: Vec<Drawing>,
    thinned: bool,
    is_for_press: bool,
}

impl Document {
    fn of(title: String, pages: Vec<Drawing>) -> Self {
        Self { title, pages, thinned: false, is_for_press: false }
    }

    /// Numbers the puzzles in list order. There must be at least one.
    pub fn new(layout: Layout, items: &[Item], design: &Design) -> Result<Self, Error> {
        let title = design.title.clone().unwrap_or_else(|| game_names(items, &design.brand));
        check_printable(Font::Bold, &title)?;
        items.iter().try_for_each(check_link)?;
        let document = match layout {
            Layout::Worksheet => worksheet::puzzles(title, items, design),
            Layout::AnswerKey => worksheet::answer_key(&title, items, design)?,
            Layout::Class => class::sheets(title, items, design)?,
            Layout::ClassKey => class::key(&title, items, design)?,
            Layout::Booklet => booklet::document(title, items, design)?,
            Layout::Book => book::interior(title, items, design)?,
            Layout::BookCover => book::cover(title, items, design)?,
        };
        document.if_printable()
    }

    fn if_printable(self) -> Result<Self, Error> {
        for text in self.pages.iter().flat_map(Drawing::texts) {
            // In every font, glyph 0 is the box that stands for a missing character.
            if text.lettering.glyphs.iter().any(|glyph| glyph.id.0 == 0) {
                check_printable(text.style.font, &text.lettering.words)?;
            }
        }
        Ok(self)
    }

    pub fn page_count(&self) -> usize {
        self.pages.len()
    }

    /// Whether some page holds fewer puzzles than the design asks, to leave room for writing.
    pub fn is_thinned(&self) -> bool {
        self.thinned
    }

    pub fn pdf(&self) -> Vec<u8> {
        // A press takes no metadata.
        pdf::document((!self.is_for_press).then_some(&self.title), &self.pages)
    }

    /// The pages stand one below another.
    pub fn svg(&self) -> String {
        svg::document(&self.title, &self.pages)
    }

    /// Paints one page, counting from 0.
    pub fn png(&self, page: usize) -> Vec<u8> {
        png::for_print(&self.pages[page])
    }
}

fn check_printable(font: Font, words: &str) -> Result<(), Error> {
    let is_missing = |&letter: &char| font.face().glyph_index(letter).is_none_or(|id| id.0 == 0);
    match words.chars().find(is_missing) {
        Some(missing) => Err(Error::MissingCharacter { words: words.to_owned(), missing }),
        None => Ok(()),
    }
}

fn check_link(item: &Item) -> Result<(), Error> {
    let too_long = item.link.clone().filter(|link| link.len() > LONGEST_ADDRESS);
    too_long.map_or(Ok(()), |link| Err(Error::LinkTooLong(link)))
}

/// A standalone image of one start.
pub fn board_svg(start: &Start, brand: &Brand) -> String {
    let title = format!("{}: {}", brand.game_name(start.game()), start.position());
    svg::image(&title, &board::picture(start, SCREEN_CELL, &brand.palette()))
}

/// The board in the wide shape that the preview of a link has. A logo stands on white, to its left.
pub fn board_png(start: &Start, brand: &Brand) -> Vec<u8> {
    let mut drawing = board::picture(start, SCREEN_CELL, &brand.palette());
    if let Some(logo) = &brand.logo {
        const MARGIN: f32 = 20.0;
        let (width, height) = (PREVIEW_LOGO.0 + 2.0 * MARGIN, PREVIEW.1);
        let scale = ((PREVIEW.0 - width) / drawing.width).min(height / drawing.height);
        let board = board::picture(start, scale * SCREEN_CELL, &brand.palette());
        let corner = ((PREVIEW.0 + width - board.width) / 2.0, (height - board.height) / 2.0);
        let panel = Area { left: 0.0, top: 0.0, width, height };
        let left = (width - logo.size_within(PREVIEW_LOGO).0) / 2.0;
        let room = Area::square((left, (height - PREVIEW_LOGO.1) / 2.0), PREVIEW_LOGO.0);
        let mut shapes = vec![Shape::Rectangle(panel, Paint::fill(WHITE)), logo.placed(room)];
        shapes.extend(Block { height, shapes: board.shapes }.at(corner));
        drawing = Drawing { background: board.background, ..Drawing::new(PREVIEW, shapes) };
    }
    png::centred(&drawing, (PREVIEW.0 as u32, PREVIEW.1 as u32))
}

/// A standalone figure of a line, with a small board for each move, and one for its end.
pub fn line_svg(puzzle: &Puzzle, moves: &str) -> Result<String, hiptrix_play::Error> {
    let title = format!("{} · {}", puzzle.kind(), puzzle.start());
    Ok(svg::image(&title, &frame::figure(&puzzle.frames(moves)?)))
}
