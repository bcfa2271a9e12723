use hiptrix_play::{Error, ErrorKind, GameKind, GameOptions, Grade, Puzzle, RuleSet, Solver};

#[test]
fn peg_is_not_graded() {
    let peg = Puzzle::new(GameKind::Peg, Some("xx."), &GameOptions::default()).unwrap();
    let error = peg.grade(&Solver::default()).unwrap_err();
    assert_eq!(error.to_string(), "only hip and mathrix are graded");
}

#[test]
fn an_unknown_grade_or_rule_set_is_bad_input() {
    let grade = Error::from("tough".parse::<Grade>().unwrap_err());
    let rules = Error::from("loose".parse::<RuleSet>().unwrap_err());
    assert_eq!([grade.kind(), rules.kind()], [ErrorKind::BadInput; 2]);
    assert_eq!(grade.to_string(), "the grades are easy, medium, hard, expert");
    assert_eq!(rules.to_string(), "the rule sets are sums, arithmetic, powers, classic, open");
}
