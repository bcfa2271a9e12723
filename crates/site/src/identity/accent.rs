//! An editor's colour, made dark or light enough to be read in each theme.

use std::str::FromStr;

use hiptrix_print::Colour;

use crate::Error;

/// WCAG 2 asks for 4.5 for ordinary text. The rest is for a browser's rounding.
const LEAST_CONTRAST: f32 = 4.6;
/// Each pair is a theme's `--paper` and `--card` in `base.css`.
const LIGHT: [Colour; 2] = [Colour(0xf6f2e9), Colour(0xfffdf8)];
const DARK: [Colour; 2] = [Colour(0x15191c), Colour(0x1f2529)];
/// A wash is a card with this much of the colour in it.
const WASH: f32 = 0.13;

#[derive(Clone, Copy, Debug)]
pub struct Accent {
    pub given: Colour,
    pub light: Shades,
    dark: Shades,
}

#[derive(Clone, Copy, Debug)]
pub struct Shades {
    pub ink: Colour,
    wash: Colour,
}

impl FromStr for Accent {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        // A shell takes # for the start of a comment, so people leave it out.
        let colour = text.parse().or_else(|_| format!("#{}", text.trim()).parse());
        let Ok(svgtypes::Color { red, green, blue, alpha: u8::MAX }) = colour else {
            return Err(Error::NotAColour);
        };
        let given = Colour(u32::from_be_bytes([0, red, green, blue]));
        let light = Shades::on(LIGHT, given, Colour(0));
        Ok(Self { given, light, dark: Shades::on(DARK, given, Colour(0xffffff)) })
    }
}

impl Accent {
    /// The colours for those who cannot tell red from green still overrule these.
    pub(crate) fn style_sheet(&self) -> String {
        let rule = |(theme, Shades { ink, wash })| {
            format!(
                ":root{theme}:not([data-colours=\"distinct\"]) \
                 {{ --hip: {ink}; --mathrix: {ink}; --hip-wash: {wash}; --mathrix-wash: {wash}; }}\n"
            )
        };
        [("", self.light), (".dark", self.dark)].map(rule).concat()
    }
}

impl Shades {
    /// Goes from the given colour towards `extreme`, no further than it must.
    fn on([paper, card]: [Colour; 2], given: Colour, extreme: Colour) -> Self {
        let wash = mixed(card, given, WASH);
        let is_legible = |&ink: &Colour| {
            [paper, card, wash].into_iter().all(|ground| contrast(ink, ground) >= LEAST_CONTRAST)
        };
        let mut inks = (0..100u8).map(|percent| mixed(given, extreme, f32::from(percent) / 100.0));
        Self { ink: inks.find(is_legible).unwrap_or(extreme), wash }
    }
}

fn mixed(base: Colour, added: Colour, share: f32) -> Colour {
    let channels = base.channels().into_iter().zip(added.channels());
    let mix = |(base, added): (u8, u8)| f32::from(base) * (1.0 - share) + f32::from(added) * share;
    Colour(channels.map(mix).fold(0, |colour, channel| colour << 8 | channel.round() as u32))
}

/// This is the ratio that WCAG 2 defines.
fn contrast(one: Colour, other: Colour) -> f32 {
    let linear = |channel: u8| match f32::from(channel) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    };
    let [one, other] = [one, other].map(|colour| {
        let [red, green, blue] = colour.channels().map(linear);
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    });
    one.max(other) / one.min(other)
}
