use hiptrix_exec::{Error, Result};

/// A census found another total than theory gives.
#[derive(Debug, thiserror::Error)]
#[error(
    "{what} should number {expected}, but {found} were counted; this is a bug or a hardware fault, and the result cannot be trusted"
)]
struct Miscount {
    what: String,
    expected: u64,
    found: u64,
}

/// Fails the job unless it counted as many of `what` as there must be.
pub(crate) fn check_total(what: &str, expected: u64, found: u64) -> Result<()> {
    if found == expected {
        return Ok(());
    }
    Err(Error::Untrustworthy(Box::new(Miscount { what: what.to_owned(), expected, found })))
}
