use hiptrix_play::Grade;
use hiptrix_print::{Design, Document, Item, Layout, Paper};

use crate::common::{assert_in_order, gazette, hip, svg, won_deal, words};

fn design() -> Design {
    Design {
        title: Some("Coins".to_owned()),
        author: Some("An Editor".to_owned()),
        year: 2031,
        paper: Paper::TRADE,
        ..Design::default()
    }
}

#[test]
fn the_contents_lead_to_chapters_that_open_on_the_right() {
    let easy = Item { grade: Some(Grade::Easy), ..won_deal() };
    let items = [vec![easy; 3], vec![Item { grade: Some(Grade::Hard), ..won_deal() }; 2]].concat();
    let pages = words(Layout::Book, &items, &design());
    assert_eq!(pages.len(), 24);
    assert_in_order(&pages[0], &["Coins", "5 puzzles", "An Editor"]);
    assert_in_order(&pages[1], &["Copyright © 2031 An Editor", "Rodeffer"]);
    let contents = "Contents How to play 4 Advice on solving 6 Chapter 1 · Easy 7 Chapter 2 · Hard 11 Answers 13";
    assert_eq!(pages[2], contents);
    for (number, words) in [
        (4, "leave only one"),
        (6, "never spoils"),
        (10, "Notes"),
        (7, "Puzzles 1 to 3"),
        (11, "Puzzles 4 to 5"),
        (12, "5. The Mathrix"),
        (13, "5. 4=4"),
    ] {
        let page = &pages[number - 1];
        assert!(page.contains(words) && page.ends_with(&format!(" {number}")), "{page}");
    }
    assert!(!pages.concat().contains("Hip Solitaire"));
}

#[test]
fn only_a_thick_book_has_words_on_its_spine() {
    let cover = |count| {
        svg(Layout::BookCover, &vec![won_deal(); count], &Design { per_page: Some(1), ..design() })
    };
    assert!([1, 40, 70, 90].iter().all(|&count| !cover(count).contains("matrix(0 1 -1 0")));
    assert_in_order(&cover(110), &["matrix(0 1 -1 0", "Coins  ·  An Editor"]);
}

#[test]
fn a_publishers_colour_stays_on_the_cover() {
    let design = Design { brand: gazette("de"), ..design() };
    let [book, cover] =
        [Layout::Book, Layout::BookCover].map(|layout| svg(layout, &[hip(4, 4)], &design));
    let is_grey = |rest: &str| rest[..2] == rest[2..4] && rest[..2] == rest[4..6];
    assert!(book.split("fill=\"#").skip(1).chain(book.split("stroke=\"#").skip(1)).all(is_grey));
    assert!(cover.contains("#aa1122") && [book, cover].iter().all(|file| file.contains("<image ")));
}

#[test]
fn what_a_press_would_refuse_is_refused_here() {
    let thick = Document::new(
        Layout::Book,
        &vec![won_deal(); 600],
        &Design { per_page: Some(1), ..design() },
    );
    assert!(thick.err().unwrap().to_string().contains("the limit is 590"));
    let wordy = Design { title: Some("W".repeat(80)), ..design() };
    let cover = Document::new(Layout::BookCover, &[won_deal()], &wordy);
    assert!(cover.err().unwrap().to_string().contains("under 7 pt"));
}
