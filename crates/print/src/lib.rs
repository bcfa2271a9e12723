//! Board images, figures of a line, worksheets and answer keys.
//!
//! A page is laid out once, as a list of shapes, and then written as SVG or PDF.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

mod answer_key;
mod board;
mod figure;
mod font;
mod heading;
mod page;
mod pdf;
mod pdf_fonts;
mod png;
mod rules;
mod shape;
mod svg;
mod text;
mod worksheet;

use hiptrix_play::{Frame, Grade, Start};

/// One puzzle of a sheet.
#[derive(Clone, Debug)]
pub struct Item {
    pub start: Start,
    pub grade: Option<Grade>,
    /// Such as `2027-01-04`.
    pub date: Option<String>,
    /// A winning line. Only an answer key shows it.
    pub line: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paper {
    A4,
    Letter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sheet {
    Worksheet,
    AnswerKey,
}

impl Sheet {
    fn title(self) -> &'static str {
        match self {
            Self::Worksheet => "Hiptrix worksheet",
            Self::AnswerKey => "Hiptrix answer key",
        }
    }
}

/// A standalone image of one start.
pub fn board_svg(start: &Start) -> String {
    let title = format!("{}: {}", start.game_name(), start.position());
    svg::image(&title, &board::picture(start))
}

/// The board in the wide shape that the preview of a link has.
pub fn board_png(start: &Start) -> Vec<u8> {
    let picture = board::picture(start);
    png::centred(&svg::image("", &picture), picture.background, (800, 420))
}

/// A standalone figure of a line, with a small board for each frame.
pub fn line_svg(title: &str, frames: &[Frame]) -> String {
    svg::image(title, &figure::drawing(frames))
}

/// Numbers the puzzles from 1, in list order. An empty list gives one page.
pub fn pdf(sheet: Sheet, items: &[Item], paper: Paper) -> Vec<u8> {
    pdf::document(sheet.title(), &page::pages(sheet, items, paper))
}

/// The pages of [`pdf()`], one below another.
pub fn svg(sheet: Sheet, items: &[Item], paper: Paper) -> String {
    svg::document(sheet.title(), &page::pages(sheet, items, paper))
}
