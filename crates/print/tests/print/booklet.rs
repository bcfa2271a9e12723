use hiptrix_play::RuleSet;
use hiptrix_print::{Design, Layout};

use crate::common::{assert_in_order, hip, mathrix, words};

#[test]
fn the_cover_leads_to_the_rules_the_puzzles_and_then_the_answers() {
    let items = [vec![hip(6, 6); 3], vec![mathrix(3, 4, RuleSet::Sums); 3]].concat();
    let design = Design { title: Some("Week one".to_owned()), ..Design::default() };
    let pages = words(Layout::Booklet, &items, &design);
    let contents = "How to play page 2 Puzzles page 3 Answers page 5";
    assert_in_order(&pages[0], &["Week one", "6 puzzles", "2027-01-04", contents]);
    for (number, section) in [(2, "How to play"), (3, "Puzzles"), (4, "Puzzles"), (5, "Answers")] {
        let page = &pages[number - 1];
        assert!(
            page.starts_with(section) && page.ends_with(&format!("Week one {number}")),
            "{page}"
        );
    }
    assert_in_order(&pages[1], &["tilted", "you have won", "gap", "you have won"]);
    assert!(!pages[2..].concat().contains("tilted"));

    let first_move = &items[3].line[0].replace('-', "−");
    assert!(!pages[..4].concat().contains(first_move) && pages[4..].concat().contains(first_move));
}

#[test]
fn a_booklet_of_one_game_never_names_the_other() {
    assert!(!words(Layout::Booklet, &[hip(6, 6)], &Design::default()).concat().contains("Mathrix"));
}
