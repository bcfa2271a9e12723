//! The characters that can be printed, and how wide they are.
//!
//! Every PDF reader has Helvetica and Courier, so nothing is embedded. Arial and Liberation Sans,
//! which stand in for Helvetica, have the same widths.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Font {
    Regular,
    Bold,
    Mono,
}

pub const RADICAL: char = '√';

/// Each character beyond ASCII, its PostScript name, and its width in either weight.
pub const SIGNS: [(char, &str, u16); 5] = [
    ('×', "multiply", 584),
    ('÷', "divide", 584),
    ('−', "minus", 584),
    ('·', "periodcentered", 278),
    (RADICAL, "radical", 549),
];

/// From the space to the tilde, in thousandths of the type size.
const REGULAR: [u16; 95] = [
    278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556,
    556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667,
    611, 778, 722, 278, 500, 667, 556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667,
    667, 611, 278, 278, 278, 469, 556, 333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500,
    222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
];
const BOLD: [u16; 95] = [
    278, 333, 474, 556, 556, 889, 722, 238, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556,
    556, 556, 556, 556, 556, 556, 556, 333, 333, 584, 584, 584, 611, 975, 722, 722, 722, 722, 667,
    611, 778, 722, 278, 556, 722, 611, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667,
    667, 611, 333, 278, 333, 584, 556, 333, 556, 611, 556, 611, 556, 333, 611, 611, 278, 278, 556,
    278, 889, 611, 611, 611, 611, 389, 556, 333, 611, 556, 778, 556, 556, 500, 389, 280, 389, 584,
];
const MONO: u16 = 600;

/// Puts `?` for whatever the fonts lack, which includes all that XML forbids.
pub fn printable(text: &str) -> String {
    let known = |c| matches!(c, ' '..='~') || SIGNS.iter().any(|sign| sign.0 == c);
    text.chars().map(|c| if known(c) { c } else { '?' }).collect()
}

impl Font {
    /// In thousandths of the type size.
    pub fn advance(self, c: char) -> u16 {
        match (self, c) {
            (Self::Mono, _) => MONO,
            (Self::Regular, ' '..='~') => REGULAR[c as usize - 32],
            (Self::Bold, ' '..='~') => BOLD[c as usize - 32],
            _ => SIGNS
                .iter()
                .find(|sign| sign.0 == c)
                .map_or_else(|| self.advance('?'), |sign| sign.2),
        }
    }
}
