//! The pages that open a book, and each of its chapters. Each takes the room that a page has.

use hiptrix_play::Grade;

use crate::drawing::{Anchor, Area, BLACK, Block, GREY, Paint, Point, Shape, Style, WHITE};
use crate::layout::cover::subtitle;
use crate::layout::sheet::{credit, explaining_codes};
use crate::{Brand, Design, Item};

const LARGE: Style = Style::bold(28.0).anchored(Anchor::Middle);
const PLAIN: Style = Style::regular(12.0).anchored(Anchor::Middle);
const SMALL: Style = Style::regular(9.0);
/// A logo has 300 pixels to the inch at this size, or more.
pub const LOGO: Point = (120.0, 44.0);

pub fn title_page(title: &str, items: &[Item], design: &Design, (width, height): Point) -> Block {
    let mut page = Block::blank(0.16 * height);
    page.paragraph(LARGE, title, 0.0, width);
    page.height += PLAIN.size;
    page.paragraph(PLAIN, &subtitle(title, items, &design.brand), 0.0, width);
    page.height += 3.0 * PLAIN.size;
    if let Some(author) = &design.author {
        page.paragraph(Style { size: 16.0, ..PLAIN }, author, 0.0, width);
    }
    page.shapes.extend(design.brand.logo.iter().map(|logo| {
        let left = (width - logo.size_within(LOGO).0) / 2.0;
        logo.placed(Area { left, top: height - LOGO.1, width: LOGO.0, height: LOGO.1 })
    }));
    page
}

pub fn copyright_page(
    title: &str,
    items: &[Item],
    design: &Design,
    (width, height): Point,
) -> Block {
    let Design { brand, author, year, .. } = design;
    let owner = author.as_deref().unwrap_or(title);
    let paragraphs = [
        vec![title.to_owned()],
        Vec::from_iter(author.clone()),
        vec![brand.words.say_with("print-copyright", &[("year", year), ("owner", &owner)])],
        vec![credit(items, brand)],
        vec![explaining_codes(&brand.words.say("print-made-with"), items, brand)],
        brand.imprint(SMALL, width),
    ];
    let mut text = Block::default();
    for lines in paragraphs.iter().filter(|lines| !lines.is_empty()) {
        text.height += SMALL.size;
        lines.iter().for_each(|line| text.paragraph(SMALL, line, 0.0, width));
    }
    Block::from_iter([Block::blank(height - text.height), text])
}

/// `sections` has the name and the first page of each.
pub fn contents_page(sections: &[(String, usize)], brand: &Brand, (width, height): Point) -> Block {
    const NUMBER_WIDTH: f32 = 30.0;
    let mut page = Block::blank(0.08 * height);
    page.paragraph(Style::bold(20.0), &brand.words.say("print-contents"), 0.0, width);
    page.height += PLAIN.size;
    for (name, number) in sections {
        page.height += 0.6 * PLAIN.size;
        page.paragraph(PLAIN.anchored(Anchor::Start), name, 0.0, width - NUMBER_WIDTH);
        let baseline = page.height - PLAIN.leading() + PLAIN.size;
        page.shapes.push(PLAIN.anchored(Anchor::End).write(&number.to_string(), (width, baseline)));
        page.height += 0.4 * PLAIN.size;
        page.shapes.push(Shape::horizontal(0.0, width, page.height, Paint::stroke(GREY, 0.75)));
    }
    page
}

/// Gives the chapter's name too. `first` is the number of its first puzzle.
pub fn chapter_page(
    number: usize,
    first: usize,
    items: &[Item],
    brand: &Brand,
    (width, height): Point,
) -> (String, Block) {
    const DOT_PITCH: f32 = 22.0;
    let words = &brand.words;
    let grade = items[0].grade;
    let mut grade_name =
        grade.map_or_else(|| words.say("grade-other"), |grade| brand.grade_name(grade));
    let initial = grade_name.chars().next().map_or(0, char::len_utf8);
    grade_name.replace_range(..initial, &grade_name[..initial].to_uppercase());
    let chapter = words.say_with("print-chapter", &[("number", &number)]);

    let mut page = Block::blank(0.25 * height);
    page.paragraph(PLAIN, &chapter, 0.0, width);
    page.paragraph(LARGE, &grade_name, 0.0, width);
    page.height += PLAIN.size;
    if let Some(grade) = grade {
        for (&step, place) in Grade::ALL.iter().zip([-1.5, -0.5, 0.5, 1.5]) {
            let paint = Paint::fill(if step <= grade { BLACK } else { WHITE }).outlined(BLACK, 1.0);
            let centre = (width / 2.0 + place * DOT_PITCH, page.height);
            page.shapes.push(Shape::Circle { centre, radius: 6.5, paint });
        }
        page.height += 2.0 * PLAIN.size;
        let about = words.say(format!("print-chapter-{grade}"));
        page.paragraph(PLAIN, &about, 0.1 * width, 0.9 * width);
    }
    page.height += PLAIN.size;
    let range =
        words.say_with("print-numbers", &[("first", &first), ("last", &(first + items.len() - 1))]);
    page.paragraph(SMALL.anchored(Anchor::Middle), &range, 0.0, width);
    (format!("{chapter} · {grade_name}"), page)
}
