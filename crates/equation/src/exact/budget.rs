//! The work that one equation may take. It is counted and not timed, so every machine gives the same
//! verdict. The count belongs to the thread, as the arithmetic that does the work knows no evaluator.

use std::cell::Cell;

use num_bigint::BigInt;

use super::{Exact, Trouble};

/// This many operations on machine words take a few hundredths of a second.
const OPERATIONS: u64 = 1_500_000;

thread_local! {
    static SPENT: Cell<u64> = const { Cell::new(0) };
}

pub(super) fn renew() {
    SPENT.set(0);
}

/// Charges for the machine words of a number, and a few more for the cost of making one at all.
pub(super) fn spend_on(number: &BigInt) {
    SPENT.set(SPENT.get().saturating_add(8 + number.bits() / 64));
}

pub(super) fn check() -> Exact<()> {
    if SPENT.get() > OPERATIONS {
        return Err(Trouble::Undecided("working it out takes too many steps"));
    }
    Ok(())
}
