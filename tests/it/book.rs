//! A book, read as a press would read it. The limits are those that Amazon's KDP publishes.

use std::fs;
use std::io::Read;

use flate2::read::ZlibDecoder;

use crate::desk::Desk;

const INCH: f32 = 72.0;
const TRIM: (usize, usize) = (432, 648);

fn bytes_of(desk: &Desk, name: &str) -> Vec<u8> {
    fs::read(desk.0.path().join(name)).unwrap()
}

/// Gives the operands of each use of an operator, in the contents of all pages.
fn operands(pdf: &[u8], operator: &str) -> Vec<Vec<f32>> {
    let mut found = Vec::new();
    for start in (0..pdf.len()).filter(|&place| pdf[..place].ends_with(b"\nstream\n")) {
        let mut stream = Vec::new();
        let is_a_page = ZlibDecoder::new(&pdf[start..]).read_to_end(&mut stream).is_ok()
            && stream.starts_with(b"1 0 0 -1 0 ");
        let text = String::from_utf8_lossy(if is_a_page { &stream } else { &[] });
        let uses = text.lines().filter_map(|line| line.strip_suffix(operator)?.strip_suffix(' '));
        found.extend(uses.map(|line| line.split(' ').flat_map(str::parse).collect()));
    }
    found
}

fn least(pdf: &[u8], operator: &str) -> f32 {
    operands(pdf, operator).concat().into_iter().reduce(f32::min).unwrap()
}

fn field(info: &str, name: &str) -> Vec<f32> {
    info.lines()
        .find_map(|line| line.strip_prefix(name))
        .unwrap()
        .split(' ')
        .flat_map(str::parse)
        .collect()
}

/// Gives the blank paper at the left, the right, the top and the bottom of a page, in points.
fn margins(pixmap: &[u8]) -> [f32; 4] {
    let (width, height) = TRIM;
    let pixels = pixmap[pixmap.len() - 3 * width * height..].as_chunks::<3>().0;
    let mut margins = [usize::MAX; 4];
    for (place, &[red, green, blue]) in
        pixels.iter().enumerate().filter(|(_, pixel)| **pixel != [255; 3])
    {
        assert!(red == green && green == blue);
        let (x, y) = (place % width, place / width);
        let distances = [x, width - 1 - x, y, height - 1 - y];
        margins = std::array::from_fn(|side| margins[side].min(distances[side]));
    }
    assert!(margins[0] < width, "the page is blank");
    margins.map(|margin| margin as f32)
}

#[test]
#[ignore = "needs Poppler"]
fn a_book_of_100_puzzles_and_its_cover_keep_the_rules_of_the_press() {
    let desk = Desk::new();
    fs::remove_file(desk.0.path().join("hiptrix-archive.sqlite")).unwrap();
    let identity = "--author Someone --accent c8102e --public-url https://example.org/";
    let report = desk
        .export(&format!("--layout book --seed 1 {identity} --out book.pdf --key key.json --json"));
    assert_eq!(report.json(0)["exported"], 100);
    let scores = Vec::from_iter(
        desk.fields("key.json", "score").iter().map(|score| score.as_u64().unwrap()),
    );
    let mut grades = desk.texts("key.json", "grade");
    grades.dedup();
    assert!(scores.is_sorted() && grades == ["easy", "medium", "hard", "expert"]);

    let info = desk.poppler("pdfinfo book.pdf");
    let pages = field(&info, "Pages:")[0] as usize;
    assert!(pages.is_multiple_of(2) && (24..=150).contains(&pages), "{pages}");
    assert_eq!(field(&info, "Page size:"), [6.0 * INCH, 9.0 * INCH]);
    let cover_size = field(&desk.poppler("pdfinfo book-cover.pdf"), "Page size:");
    let width = (0.125 + 6.0 + pages as f32 * 0.002252 + 6.0 + 0.125) * INCH;
    assert!((cover_size[0] - width).abs() < 0.01 && cover_size[1] == 9.25 * INCH, "{cover_size:?}");

    for name in ["book.pdf", "book-cover.pdf"] {
        let pdf = bytes_of(&desk, name);
        assert!(least(&pdf, "w") >= 0.75 && least(&pdf, "Tf") >= 7.0, "{name}");
        let text = String::from_utf8_lossy(&pdf);
        assert!(["/Annot", "/Info", "/Outlines", "/SMask"].iter().all(|key| !text.contains(key)));
        let fonts = desk.poppler(&format!("pdffonts {name}"));
        assert_eq!(fonts.matches("yes yes yes").count(), fonts.lines().count() - 2);
        assert_eq!(
            operands(&pdf, "rg").is_empty() && operands(&pdf, "RG").is_empty(),
            name == "book.pdf"
        );
    }
    let pdf = bytes_of(&desk, "book.pdf");
    assert_eq!(operands(&pdf, "cm").len(), pages);
    assert!(operands(&pdf, "g").concat().iter().all(|&grey| grey <= 0.9 || grey == 1.0));

    desk.poppler("pdftoppm -r 72 book.pdf page");
    let mut narrowest = [[f32::MAX; 2]; 2];
    for number in 1..=pages {
        let [left, right, top, bottom] =
            margins(&bytes_of(&desk, &format!("page-{number:02}.ppm")));
        let (inner, outer) = if number % 2 == 1 { (left, right) } else { (right, left) };
        assert!(inner >= 0.7 * INCH && outer.min(top).min(bottom) >= 0.5 * INCH, "page {number}");
        let [least_inner, least_outer] = &mut narrowest[number % 2];
        (*least_inner, *least_outer) = (least_inner.min(inner), least_outer.min(outer));
    }
    assert!(narrowest.iter().all(|[inner, outer]| inner - outer > 10.0), "{narrowest:?}");

    let text = desk.poppler("pdftotext book.pdf -");
    let answers = text.split('\u{c}').filter(|page| page.starts_with("Answers")).count();
    assert!((1..=pages / 10).contains(&answers), "{answers}");
}
