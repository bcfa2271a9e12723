//! Serde adapters for counts, which JSON carries as strings because they outgrow a double.

use serde_with::{As, DisplayFromStr};

/// Use it as `#[serde(with = "AsText")]`.
pub type AsText = As<DisplayFromStr>;

/// The same for an `Option`.
pub type AsOptionalText = As<Option<DisplayFromStr>>;
