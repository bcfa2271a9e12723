use hiptrix_play::RuleSet;
use hiptrix_print::{Design, Document, Layout};

use crate::common::{assert_in_order, hip, mathrix, words};

#[test]
fn each_sheet_stands_alone_and_has_the_page_of_the_key_with_its_number() {
    let items = [
        mathrix(3, 4, RuleSet::Sums),
        mathrix(2, 3, RuleSet::Sums),
        hip(4, 4),
        hip(5, 5),
        mathrix(2, 2, RuleSet::Powers),
    ];
    let [sheets, key] =
        [Layout::Class, Layout::ClassKey].map(|layout| words(layout, &items, &Design::default()));
    assert_eq!((sheets.len(), key.len()), (3, 3));
    for (index, here) in items.chunks(2).enumerate() {
        for page in [&sheets[index], &key[index]] {
            assert!(page.ends_with(&format!("Sheet {}", index + 1)), "{page}");
            let shown = items.iter().filter(|item| page.contains(&item.start.id()));
            assert!(shown.map(|item| &item.start).eq(here.iter().map(|item| &item.start)));
        }
    }
    assert_in_order(&sheets[0], &["Name", "cannot jump a gap", "1. The Mathrix", "2. The Mathrix"]);
    assert_in_order(&sheets[1], &["Name", "tilted", "1. Hip Solitaire", "2. Hip Solitaire"]);
    assert_in_order(&sheets[2], &["Name", "cannot jump a gap", "factorial", "1. The Mathrix"]);
    assert!(!sheets[0].contains("factorial") && !sheets.concat().contains("are on page"));
}

#[test]
fn a_sheet_that_cannot_hold_its_share_is_refused() {
    let design = Design { per_page: Some(6), ..Design::default() };
    let sheets = Document::new(Layout::Class, &vec![mathrix(4, 6, RuleSet::Classic); 6], &design);
    assert!(sheets.err().unwrap().to_string().contains("no room for its rules and 6 puzzles"));
}
