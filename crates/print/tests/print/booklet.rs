use hiptrix_play::RuleSet;
use hiptrix_print::{Design, Layout};

use crate::common::{assert_in_order, hip, mathrix, words};

#[test]
fn the_cover_leads_to_the_rules_the_puzzles_and_then_the_answers() {
    let items = [vec![hip(6, 6); 3], vec![mathrix(3, 4, RuleSet::Sums); 3]].concat();
    let design =
        Design { title: Some("Week one".to_owned()), per_page: Some(4), ..Design::default() };
    let pages = words(Layout::Booklet, &items, &design);
    let contents = "How to play page 2 Puzzles page 4 Answers page 6";
    assert_in_order(&pages[0], &["Week one", "6 puzzles", "2027-01-04", contents]);
    for (number, section) in [(3, "How to play"), (4, "Puzzles"), (5, "Puzzles"), (6, "Answers")] {
        let page = &pages[number - 1];
        assert!(
            page.starts_with(section) && page.ends_with(&format!("Week one {number}")),
            "{page}"
        );
    }
    assert_in_order(
        &pages[1..3].concat(),
        &["tilted", "you have won", "gap", "you have won", "from the end", "goes on line"],
    );
    assert!(!pages[3..].concat().contains("tilted"));

    let first_move = &items[3].line[0].replace('-', "−");
    assert!(!pages[..5].concat().contains(first_move) && pages[5..].concat().contains(first_move));
}

#[test]
fn a_booklet_of_one_game_never_names_the_other() {
    assert!(!words(Layout::Booklet, &[hip(6, 6)], &Design::default()).concat().contains("Mathrix"));
}
