use hiptrix_play::{Error, GameKind, GameOptions, Grade, OptionError, Puzzle, RuleSet, Solver};

#[test]
fn peg_is_not_graded() {
    let peg = Puzzle::new(GameKind::Peg, Some("xx."), &GameOptions::default()).unwrap();
    assert!(matches!(peg.grade(&Solver::default()), Err(Error::OnlyFor("grades", _))));
}

#[test]
fn an_unknown_name_is_refused_with_the_known_ones() {
    let grade = "tough".parse::<Grade>().unwrap_err();
    let rules = "loose".parse::<RuleSet>().unwrap_err();
    let game = "chess".parse::<GameKind>().unwrap_err();
    assert_eq!(grade.to_string(), "the grades are easy, medium, hard, expert");
    assert_eq!(rules.to_string(), "the rule sets are sums, arithmetic, powers, classic, open");
    assert_eq!(game.to_string(), "the games are hip, mathrix, peg");
}

#[test]
fn an_option_is_named_as_its_reader_typed_it() {
    let error = OptionError::check_range("max_pieces", 3..=16, 20u8).unwrap_err();
    assert_eq!(error.to_string(), "`max_pieces` runs from 3 to 16, not 20");
    let as_flag = error.worded(|name| format!("--{}", name.replace('_', "-")));
    assert_eq!(as_flag, "--max-pieces runs from 3 to 16, not 20");
}
