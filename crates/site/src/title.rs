//! The title that an editor gives. It goes into HTML, XML, SVG and PDF, so it is checked here once.

use crate::Error;

pub(crate) const MOST_CHARACTERS: usize = 80;

/// Reads a name that fits in a heading, on one line.
pub fn title(text: &str) -> Result<String, Error> {
    let title = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if let Some(character) = title.chars().find(|&character| !is_printable(character)) {
        return Err(Error::Unprintable(character));
    }
    if !(1..=MOST_CHARACTERS).contains(&title.chars().count()) {
        return Err(Error::TitleLength);
    }
    Ok(title)
}

/// HTML forbids control characters and Unicode's 66 noncharacters, and XML forbids some of each.
pub(crate) fn is_printable(character: char) -> bool {
    let code = u32::from(character);
    let is_noncharacter = (0xFDD0..=0xFDEF).contains(&code) || code & 0xFFFF >= 0xFFFE;
    !character.is_control() && !is_noncharacter
}
