//! From bytes to characters, and from a character to the one on a plain keyboard.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use unicode_general_category::{GeneralCategory as Category, get_general_category as category};
use unicode_normalization::char::decompose_compatible;

/// Firefox's guess favours the encodings of a page's domain. With none, Excel's `f6×a3` passes for Chinese.
const EUROPEAN_DOMAIN: &[u8] = b"eu";

/// Guesses a file's encoding as Firefox would, from the whole of it or from its start.
pub fn encoding_of(bytes: &[u8], is_whole: bool) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, is_whole);
    detector.guess(Some(EUROPEAN_DOMAIN), Utf8Detection::Allow)
}

/// Turns a file into text. NUL is left out, so plain UTF-16 needs no byte order mark.
pub fn decode(bytes: &[u8]) -> String {
    encoding_of(bytes, true).decode(bytes).0.replace('\0', "")
}

/// Says whether text has a control character that no editor saves. Saved terminal output has Escape.
pub fn is_binary(text: &str) -> bool {
    text.contains(|c: char| c < '\x1B' && !c.is_whitespace() && plain(c).is_some())
}

/// Undoes what word processors and input methods do. Gives `None` for an invisible character.
pub fn plain(c: char) -> Option<char> {
    Some(match (c, category(c)) {
        ('\0' | '\x1A' | '\u{FE00}'..='\u{FE0F}', _) | (_, Category::Format) => return None,
        // A long dash may stand for two short ones, and `2²` is not `22`.
        ('\0'..='\x7F' | '—' | '―', _) | (_, Category::OtherNumber) => c,
        (_, Category::DecimalNumber) => digit(c),
        ('−', _) | (_, Category::DashPunctuation) => '-',
        ('‘' | '’', _) => '\'',
        ('“' | '”' | '„', _) => '"',
        ('│' | '┃' | '║', _) => '|',
        _ => spelt_out(c).parse().unwrap_or(c),
    })
}

/// Gives the simpler characters that Unicode has for this one, such as `1⁄2` for `½`.
pub fn spelt_out(c: char) -> String {
    let mut parts = String::new();
    decompose_compatible(c, |part| parts.push(part));
    parts
}

/// Unicode promises that each script's digits stand in order from 0 to 9.
fn digit(c: char) -> char {
    let before = ('\0'..c).rev().take_while(|&c| category(c) == Category::DecimalNumber).count();
    char::from(b'0' + (before % 10) as u8)
}
