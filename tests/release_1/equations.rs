use hiptrix::{Error, ErrorKind, Refusal, RuleSet, check_equation, find_equation};

type Found = Result<Option<String>, Error>;

const _: fn(&str, RuleSet) -> Result<(), Refusal> = check_equation;
const _: fn(&[u8], RuleSet) -> Found = find_equation;
const _: fn(&Refusal) -> bool = Refusal::is_undecided;

#[test]
fn a_true_equation_is_accepted_only_under_rules_that_allow_it() {
    assert_eq!(check_equation("3^0 = 1", RuleSet::Powers), Ok(()));
    let refusal = check_equation("3^0 = 1", RuleSet::Arithmetic).unwrap_err();
    assert!(refusal.to_string().contains("powers"), "{refusal}");
}

#[test]
fn a_refusal_tells_a_false_equation_from_an_undecided_one() {
    let false_one = check_equation("5+4=1", RuleSet::Classic).unwrap_err();
    assert!(!false_one.is_undecided());
    assert!(false_one.to_string().contains('9'), "{false_one}");

    // A later release may prove this one, but none may call it false.
    if let Err(unproved) = check_equation("sin(2)^2+cos(2)^2=1", RuleSet::Open) {
        assert!(unproved.is_undecided(), "{unproved}");
    }
}

#[test]
fn an_equation_is_found_only_under_rules_that_have_one() {
    assert_eq!(find_equation(&[3, 3], RuleSet::Arithmetic), Ok(Some("3=3".to_owned())));
    assert_eq!(find_equation(&[2, 4], RuleSet::Arithmetic), Ok(None));
    let found = find_equation(&[2, 4], RuleSet::Powers).unwrap().unwrap();
    assert_eq!(check_equation(&found, RuleSet::Powers), Ok(()));
}

#[test]
fn coins_that_are_no_string_are_bad_input() {
    for coins in [&[1][..], &[1, 6], &[1; 7]] {
        assert_eq!(find_equation(coins, RuleSet::Classic).unwrap_err().kind(), ErrorKind::BadInput);
    }
}
