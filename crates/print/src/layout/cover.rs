//! A booklet's first page, whose title and boards a book's cover has too.

use super::sheet::{Sheet, credit};
use super::{first_starts, game_names};
use crate::diagram::board::{BoardFigure, COLOURED, CREAM, Palette, size_of};
use crate::drawing::{Anchor, Area, DARK_GREY, Drawing, Paint, Shape, Style, WHITE};
use crate::{Brand, Design, Item};

pub const PADDING: f32 = 30.0;
const LOGO_HEIGHT: f32 = 44.0;
/// The title has its full size in a band of this height.
const BAND: f32 = 255.0;
const TITLE: Style = Style::bold(44.0).coloured(WHITE);
const SUBTITLE: Style = Style::regular(14.0).coloured(COLOURED.coin);
const MOST_TITLE_LINES: usize = 3;

/// `contents` has the name and the first page of each section.
pub fn drawing(
    title: &str,
    items: &[Item],
    contents: &[(String, usize)],
    design: &Design,
) -> Drawing {
    let sheet = Sheet::zoomed(design, 1.0);
    let brand = &design.brand;
    let palette = brand.palette();
    let mut inside = sheet.inside();
    let mut shapes = Vec::new();
    if let Some(logo) = &brand.logo {
        shapes.push(logo.placed(Area { width: inside.width / 2.0, height: LOGO_HEIGHT, ..inside }));
        inside = inside.below(inside.top + LOGO_HEIGHT + PADDING / 2.0);
    }
    let small = Style::regular(9.0).coloured(DARK_GREY).anchored(Anchor::Middle);
    let small_print = [brand.imprint(small, inside.width), vec![credit(items, brand)]].concat();
    let foot = 105.0 + small_print.len().saturating_sub(2) as f32 * small.leading();
    let band = Area { height: BAND.min(0.36 * inside.height), ..inside };
    let panel = Area { height: inside.height - band.height - foot, ..inside.below(band.bottom()) };
    shapes.push(Shape::Rectangle(band, Paint::fill(palette.piece)));
    shapes.push(Shape::Rectangle(panel, Paint::fill(CREAM)));
    draw_title(&mut shapes, title, &subtitle(title, items, brand), band);
    draw_boards(&mut shapes, items, panel, &palette);

    let pitch = (inside.width - 2.0 * PADDING) / contents.len() as f32;
    for (place, (name, number)) in contents.iter().enumerate() {
        let x = inside.left + PADDING + (place as f32 + 0.5) * pitch;
        let y = panel.bottom() + 34.0;
        shapes.push(
            Style::bold(13.0).coloured(palette.piece).fitted(name, pitch).centre(name, (x, y)),
        );
        let page = brand.words.say_with("print-page", &[("number", number)]);
        shapes.push(Style::regular(11.0).centre(&page, (x, y + 18.0)));
    }
    for (line, rise) in small_print.iter().rev().zip(0u8..) {
        let baseline = inside.bottom() - 3.0 - f32::from(rise) * small.leading();
        let at = (inside.left + inside.width / 2.0, baseline);
        shapes.push(small.write_within(line, at, inside.width));
    }
    sheet.with(shapes)
}

/// The lines are set from the bottom of the band upwards.
pub fn draw_title(shapes: &mut Vec<Shape>, title: &str, subtitle: &str, band: Area) {
    let left = band.left + PADDING;
    let width = band.width - 2.0 * PADDING;
    let largest = Style { size: TITLE.size * (band.height / BAND).min(1.0), ..TITLE };
    let mut style = title.split(' ').fold(largest, |style, word| style.fitted(word, width));
    while style.wrap(title, width).len() > MOST_TITLE_LINES {
        style.size *= 0.95;
    }
    let subtitle_baseline = band.bottom() - PADDING;
    let lines = style.wrap(title, width);
    let leading = 1.18 * style.size;
    let first_baseline = subtitle_baseline - 38.0 - (lines.len() - 1) as f32 * leading;
    for (index, line) in lines.iter().enumerate() {
        shapes.push(style.write(line, (left, first_baseline + index as f32 * leading)));
    }
    shapes.push(SUBTITLE.write_within(subtitle, (left, subtitle_baseline), width));
}

pub fn subtitle(title: &str, items: &[Item], brand: &Brand) -> String {
    let count = brand.words.say_with("print-count", &[("count", &items.len())]);
    let games = Some(game_names(items, brand)).filter(|names| names != title);
    let dates = || items.iter().filter_map(|item| item.date);
    let days = dates().min().zip(dates().max()).map(|(first, last)| {
        let [first, last] = [first, last].map(|date| brand.date(date));
        let range = || brand.words.say_with("print-days", &[("first", &first), ("last", &last)]);
        if first == last { first.clone() } else { range() }
    });
    [Some(count), games, days].into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// Shows the first puzzle of each game, side by side and with cells of one size.
pub fn draw_boards(shapes: &mut Vec<Shape>, items: &[Item], panel: Area, palette: &Palette) {
    let starts = first_starts(items);
    let sizes = || starts.iter().map(|start| size_of(start));
    let columns: f32 = sizes().map(|size| f32::from(size.columns)).sum();
    let rows = f32::from(sizes().map(|size| size.rows).max().unwrap_or(1));
    let gaps = (starts.len() - 1) as f32 * PADDING;
    let widest = (panel.width - 2.0 * PADDING - gaps) / columns;
    let cell = widest.min((panel.height - 2.0 * PADDING) / rows).min(70.0);
    let mut left = panel.left + (panel.width - columns * cell - gaps) / 2.0;
    for (start, size) in starts.iter().zip(sizes()) {
        let top = panel.top + (panel.height - f32::from(size.rows) * cell) / 2.0;
        let board = BoardFigure::bare(size, (left, top), cell);
        board.draw_cells(shapes, palette);
        board.draw_grid(shapes, palette);
        board.draw_pieces(shapes, start, palette);
        left = board.grid.right() + PADDING;
    }
}
