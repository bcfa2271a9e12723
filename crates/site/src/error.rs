use crate::title::MOST_CHARACTERS;

/// Why a part of a [`Presentation`](crate::Presentation) is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("write a URL with no ? or # part, such as https://example.org/puzzles/")]
    NotAPublicUrl,
    #[error("write a URL with no path, such as https://blog.example.org")]
    NotAnOrigin,
    #[error("U+{:04X} is not a printable character: leave it out", u32::from(*.0))]
    Unprintable(char),
    #[error("give a title of 1 to {MOST_CHARACTERS} printable characters")]
    TitleLength,
}
