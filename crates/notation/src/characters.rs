//! From bytes to characters, and from a character to the one on a plain keyboard.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use unicode_general_category::{GeneralCategory as Category, get_general_category as category};
use unicode_normalization::char::decompose_compatible;

/// Firefox's guess favours the encodings of a page's domain. With none, Excel's `f6×a3` passes for Chinese.
const EUROPEAN_DOMAIN: &[u8] = b"eu";

/// Reads a file as Firefox would. NUL is invisible, so plain UTF-16 needs no byte order mark.
pub fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(EUROPEAN_DOMAIN), Utf8Detection::Allow).decode(bytes).0.replace('\0', "")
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
