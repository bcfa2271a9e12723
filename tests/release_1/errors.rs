use hiptrix::{Error, ErrorKind, GameKind, Grade, RuleSet, UnknownGrade, UnknownRuleSet};

const _: fn(ErrorKind, String) -> Error = Error::new;
const _: fn(&Error) -> ErrorKind = Error::kind;

#[test]
fn an_error_keeps_its_kind_and_shows_only_its_message() {
    let error = Error::new(ErrorKind::Failure, "the disk is full");
    assert_eq!(error.kind(), ErrorKind::Failure);
    assert_eq!(error.to_string(), "the disk is full");
    assert_eq!(format!("{error:?}"), r#"Error { kind: Failure, message: "the disk is full" }"#);
}

#[test]
fn errors_are_equal_if_their_kinds_and_texts_are() {
    let error = Error::new(ErrorKind::BadInput, 42);
    assert_eq!(error, Error::new(ErrorKind::BadInput, format_args!("42")));
    assert_ne!(error, Error::new(ErrorKind::Failure, 42));
    assert_ne!(error, Error::new(ErrorKind::BadInput, 43));
}

#[test]
fn an_unknown_game_is_bad_input_that_lists_the_games() {
    let error = "chess".parse::<GameKind>().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::BadInput);
    assert!(error.to_string().contains("hip, mathrix, peg"), "{error}");
}

#[test]
fn an_unknown_grade_lists_the_grades_and_becomes_bad_input() {
    let unknown @ UnknownGrade { .. } = "impossible".parse::<Grade>().unwrap_err();
    assert!(unknown.to_string().contains("easy, medium, hard, expert"), "{unknown}");
    assert!(format!("{unknown:?}").starts_with("UnknownGrade"));
    assert_eq!(Error::from(unknown.clone()), Error::new(ErrorKind::BadInput, unknown));
}

#[test]
fn an_unknown_rule_set_lists_the_rule_sets_and_becomes_bad_input() {
    let unknown @ UnknownRuleSet { .. } = "none".parse::<RuleSet>().unwrap_err();
    assert!(unknown.to_string().contains("arithmetic, powers, classic, open"), "{unknown}");
    assert!(format!("{unknown:?}").starts_with("UnknownRuleSet"));
    assert_eq!(Error::from(unknown.clone()), Error::new(ErrorKind::BadInput, unknown));
}
