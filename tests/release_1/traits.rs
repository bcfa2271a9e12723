//! The traits that each type implements. The compiler is what checks this file.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use hiptrix::{
    Count, CountOptions, Ending, Error, ErrorKind, Fault, FirstMove, GameKind, GameOptions, Grade,
    Grading, Layer, Puzzle, Refusal, RuleSet, Solution, SolveOptions, Turn, UnknownGrade,
    UnknownRuleSet, Verdict,
};

const fn is_shareable<T: Debug + Send + Sync + Unpin + 'static>() {}

const fn is_data<T>()
where
    T: Clone + Debug + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static,
{
}

const fn is_copy<T: Copy>() {}
const fn has_default<T: Default>() {}
const fn is_ordered<T: Ord>() {}
const fn is_name<T: Copy + Hash + Display + FromStr<Err = E>, E>() {}
const fn is_error<T: std::error::Error>() {}
const fn converts<T, U: From<T>>() {}

const _: () = {
    is_shareable::<Puzzle>();

    is_data::<Count>();
    is_data::<CountOptions>();
    is_data::<Ending>();
    is_data::<Error>();
    is_data::<ErrorKind>();
    is_data::<Fault>();
    is_data::<FirstMove>();
    is_data::<GameKind>();
    is_data::<GameOptions>();
    is_data::<Grade>();
    is_data::<Grading>();
    is_data::<Layer>();
    is_data::<Refusal>();
    is_data::<RuleSet>();
    is_data::<Solution>();
    is_data::<SolveOptions>();
    is_data::<Turn>();
    is_data::<UnknownGrade>();
    is_data::<UnknownRuleSet>();
    is_data::<Verdict>();

    is_copy::<ErrorKind>();

    has_default::<CountOptions>();
    has_default::<GameOptions>();
    has_default::<RuleSet>();
    has_default::<SolveOptions>();

    is_ordered::<Grade>();
    is_ordered::<RuleSet>();

    is_name::<GameKind, Error>();
    is_name::<Grade, UnknownGrade>();
    is_name::<RuleSet, UnknownRuleSet>();

    is_error::<Error>();
    is_error::<Refusal>();
    is_error::<UnknownGrade>();
    is_error::<UnknownRuleSet>();

    converts::<UnknownGrade, Error>();
    converts::<UnknownRuleSet, Error>();
};
