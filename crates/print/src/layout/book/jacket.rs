//! A paperback's cover as one piece: the back, the spine and the front, with a bleed all round.

use super::front::LOGO;
use crate::diagram::board::CREAM;
use crate::drawing::{Area, Block, Drawing, Paint, Shape, Style, WHITE};
use crate::layout::cover::{PADDING, draw_boards, draw_title, subtitle};
use crate::layout::first_starts;
use crate::press::{BAR_CODE_HEIGHT, BLEED, SMALLEST_TYPE, SPINE_MARGIN, SPINE_PER_PAGE};
use crate::{Brand, Design, Item, Paper};

const AUTHOR: Style = Style::bold(16.0).coloured(WHITE);
const LARGEST_ON_SPINE: f32 = 16.0;

pub fn drawing(title: &str, items: &[Item], design: &Design, pages: usize) -> Drawing {
    let Design { paper: Paper { width, height }, brand, author, .. } = design;
    let items = &Vec::from_iter(items.iter().map(|item| Item { date: None, ..item.clone() }));
    let palette = brand.palette();
    let back = Area { left: BLEED, top: BLEED, width: *width, height: *height };
    let spine = Area { left: back.right(), width: pages as f32 * SPINE_PER_PAGE, ..back };
    let front = Area { left: spine.right(), ..back };
    let whole = Area { width: front.right() - back.left, ..back }.inset(-BLEED);
    let mut shapes = vec![Shape::Rectangle(whole, Paint::fill(palette.piece))];

    let band = Area { height: 0.42 * height, ..front };
    draw_title(&mut shapes, title, &subtitle(title, items, brand), band);
    let mut foot = Block::default();
    author.iter().for_each(|author| foot.paragraph(AUTHOR, author, 0.0, width - 2.0 * PADDING));
    let foot_top = front.bottom() - PADDING - foot.height;
    let panel = Area {
        height: foot_top - PADDING / 2.0 - band.bottom(),
        ..front.inset(PADDING).below(band.bottom())
    };
    shapes.push(Shape::Rectangle(panel, Paint::fill(CREAM)));
    draw_boards(&mut shapes, items, panel, &palette);
    shapes.extend(foot.at((panel.left, foot_top)));

    shapes.extend(on_spine(title, author.as_deref(), spine));
    let room = Area { height: height - BAR_CODE_HEIGHT, ..back }.inset(PADDING);
    let text = blurb(items, brand, room.width - PADDING);
    let card = Area { height: text.height + PADDING, ..room };
    shapes.push(Shape::Rectangle(card, Paint::fill(WHITE)));
    shapes.extend(text.at((card.left + PADDING / 2.0, card.top + PADDING / 2.0)));
    Drawing::new((whole.width, whole.height), shapes)
}

/// A thin book has no room for words. The author's name is the first to go from a long title.
fn on_spine(title: &str, author: Option<&str>, spine: Area) -> Option<Shape> {
    // With their accents and their tails, letters are this much taller than their size.
    let size = ((spine.width - 2.0 * SPINE_MARGIN) / 1.2).clamp(0.0, LARGEST_ON_SPINE);
    let largest = Style { is_turned: true, ..Style::bold(size).coloured(WHITE) };
    let choices =
        author.map(|author| format!("{title}  ·  {author}")).into_iter().chain([title.to_owned()]);
    let mut fitted =
        choices.map(|words| (largest.fitted(&words, spine.height - 2.0 * PADDING), words));
    let (style, words) = fitted.find(|(style, _)| style.size >= SMALLEST_TYPE)?;
    let top = spine.top + (spine.height - style.width(&words)) / 2.0;
    Some(style.write(&words, (spine.left + spine.width / 2.0 - 0.345 * style.size, top)))
}

fn blurb(items: &[Item], brand: &Brand, width: f32) -> Block {
    const SPACE: f32 = 10.0;
    let mut text = Block::default();
    let lead = brand.words.say_with("print-blurb", &[("count", &items.len())]);
    text.paragraph(Style::bold(13.0).coloured(brand.palette().piece), &lead, 0.0, width);
    for start in first_starts(items) {
        text.height += SPACE;
        text.paragraph(
            Style::regular(11.0),
            &brand.words.say(format!("print-{}-brief", start.game())),
            0.0,
            width,
        );
    }
    if let Some(logo) = &brand.logo {
        let room = Area { left: 0.0, top: text.height + SPACE, width: LOGO.0, height: LOGO.1 };
        text.shapes.push(logo.placed(room));
        text.height = room.bottom();
    }
    text
}
