use std::fmt::Display;

const MOST_QUOTED: usize = 40;

/// Why input was refused. `Display` gives the whole message for a user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub(crate) String);

impl Error {
    pub(crate) fn at(place: impl Display, text: &str, cause: impl Display) -> Self {
        Self(format!("{place} ({}): {cause}", quoted(text)))
    }
}

/// Makes a piece of input short and safe to print on a terminal.
pub(crate) fn quoted(text: &str) -> String {
    let mut chars = text.trim_matches([' ', '\u{FEFF}']).chars();
    let escaped =
        |c: char| if "\"'\\".contains(c) { c.to_string() } else { c.escape_debug().to_string() };
    let shown: String = chars.by_ref().take(MOST_QUOTED).map(escaped).collect();
    format!("`{shown}{}`", chars.next().map_or("", |_| "…"))
}
