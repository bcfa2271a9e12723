//! The variants of the enums, with their names, numbers and order.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use hiptrix::{ErrorKind, GameKind, Grade, RuleSet};

use crate::support::assert_is;

const GAMES: [GameKind; 3] = [GameKind::Hip, GameKind::Mathrix, GameKind::Peg];
const RULE_SETS: [RuleSet; 4] =
    [RuleSet::Arithmetic, RuleSet::Powers, RuleSet::Classic, RuleSet::Open];
const GRADES: [Grade; 4] = [Grade::Easy, Grade::Medium, Grade::Hard, Grade::Expert];
const ERROR_KINDS: [ErrorKind; 2] = [ErrorKind::BadInput, ErrorKind::Failure];

#[track_caller]
fn assert_named<T, const N: usize>(variants: [T; N], names: [&str; N])
where
    T: Copy + Debug + Display + PartialEq + FromStr,
{
    for (variant, name) in variants.into_iter().zip(names) {
        assert_eq!(variant.to_string(), name);
        assert_eq!(name.parse().ok(), Some(variant));
        assert_eq!(name.to_uppercase().parse().ok(), Some(variant));
    }
}

#[test]
fn names_are_written_in_lower_case_and_read_in_any_case() {
    assert_named(GAMES, ["hip", "mathrix", "peg"]);
    assert_named(RULE_SETS, ["arithmetic", "powers", "classic", "open"]);
    assert_named(GRADES, ["easy", "medium", "hard", "expert"]);
}

#[test]
fn a_grade_is_padded_when_written_and_trimmed_when_read() {
    assert_eq!(format!("{:>6}", Grade::Easy), "  easy");
    assert_eq!(" hard\n".parse(), Ok(Grade::Hard));
}

#[test]
fn debug_text_is_the_name_of_the_variant() {
    assert_eq!(format!("{GAMES:?}"), "[Hip, Mathrix, Peg]");
    assert_eq!(format!("{RULE_SETS:?}"), "[Arithmetic, Powers, Classic, Open]");
    assert_eq!(format!("{GRADES:?}"), "[Easy, Medium, Hard, Expert]");
    assert_eq!(format!("{ERROR_KINDS:?}"), "[BadInput, Failure]");
}

#[test]
fn casts_count_from_zero() {
    assert_eq!(GAMES.map(|game| game as u8), [0, 1, 2]);
    assert_eq!(RULE_SETS.map(|rules| rules as u8), [0, 1, 2, 3]);
    assert_eq!(GRADES.map(|grade| grade as u8), [0, 1, 2, 3]);
    assert_eq!(ERROR_KINDS.map(|kind| kind as u8), [0, 1]);
}

#[test]
fn wider_rules_and_harder_grades_are_greater() {
    assert!(RULE_SETS.is_sorted_by(|one, next| one < next));
    assert!(GRADES.is_sorted_by(|one, next| one.cmp(next).is_lt()));
}

#[test]
fn all_grades_are_listed_easiest_first() {
    const ALL: &[Grade] = Grade::ALL;
    let released = ALL.iter().copied().filter(|grade| GRADES.contains(grade));
    assert_is::<Vec<Grade>>(released.collect(), GRADES.to_vec());
}

#[test]
fn the_default_rules_are_classic() {
    assert_eq!(RuleSet::default(), RuleSet::Classic);
}

/// A constant can be a pattern only while its type derives `PartialEq`.
#[test]
fn constants_work_as_patterns() {
    assert!(matches!(["hip", "mathrix", "peg"].map(|name| name.parse().unwrap()), GAMES));
    assert!(!matches!([RuleSet::default(); 4], RULE_SETS));
    assert!(!matches!([Grade::Easy; 4], GRADES));
    assert!(!matches!([ErrorKind::Failure; 2], ERROR_KINDS));
}
