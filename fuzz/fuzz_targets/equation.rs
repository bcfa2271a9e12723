//! Any text is judged without a panic or a hang, and whatever parses prints back to itself.
#![no_main]

use hiptrix_equation::{Equation, Refusal, RuleSet};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(equation) = text.parse::<Equation>() else { return };
    match equation.to_string().parse::<Equation>() {
        // Printing adds brackets, which may pass a limit.
        Err(Refusal::TooLong | Refusal::TooDeep) => {}
        again => assert_eq!(again.as_ref(), Ok(&equation)),
    }
    let open = equation.judge(RuleSet::Open);
    assert!(open.is_ok() || equation.judge(RuleSet::Classic).is_err());
});
