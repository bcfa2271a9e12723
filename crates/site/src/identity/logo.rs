//! Logos and icons. Only a logo's pixels are kept, so nothing else in its file can reach a page.

use std::sync::atomic::{AtomicBool, Ordering};

use base64::prelude::{BASE64_STANDARD, Engine};
use hiptrix_notation::decode;
use hiptrix_print::{Area, Colour, Picture};
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{Options, Tree};

use super::Look;
use crate::Error;

pub const MOST_LOGO_BYTES: usize = 8 << 20;
const MOST_PIXELS: usize = 25_000_000;
/// This fills the app's largest icon, and is 7 cm wide in print.
const KEPT: (f32, f32) = (840.0, 420.0);
/// A photograph is painted this many times larger at first, as shrinking it at once would skip pixels.
const OVERSAMPLING: f32 = 3.0;
const ICON: &str = include_str!("icon.svg");
const ICON_COLOUR: Colour = Colour(0x14615c);

/// Turns an SVG, PNG, JPEG, GIF or WebP into the text that an identity holds.
pub fn read_logo(file: &[u8]) -> Result<String, Error> {
    let svg = match imagesize::blob_size(file) {
        Ok(size) if size.width.saturating_mul(size.height) > MOST_PIXELS => {
            return Err(Error::BadLogo(format!(
                "it has over {} megapixels",
                MOST_PIXELS / 1_000_000
            )));
        }
        Ok(size) => format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}"><image href="data:;base64,{}"/></svg>"#,
            size.width,
            size.height,
            BASE64_STANDARD.encode(file)
        ),
        Err(_) => decode(file),
    };
    let names_a_file = AtomicBool::new(false);
    let mut options = Options::default();
    options.image_href_resolver.resolve_string = Box::new(|_, _| {
        names_a_file.store(true, Ordering::Relaxed);
        None
    });
    let fonts = options.fontdb_mut();
    fonts.load_system_fonts();
    // Text whose own font is not installed gets the serif family, and would otherwise vanish.
    fonts.load_font_data(dejavu::sans_condensed::regular().into());
    fonts.load_font_data(dejavu::sans_condensed::bold().into());
    fonts.set_serif_family("DejaVu Sans");
    let tree = Tree::from_str(svg.trim_start(), &options).map_err(|cause| {
        Error::BadLogo(format!("it is not a sound SVG, PNG, JPEG, GIF or WebP ({cause})"))
    })?;
    if names_a_file.load(Ordering::Relaxed) {
        return Err(Error::BadLogo("it refers to another file: embed that image in it".to_owned()));
    }
    let logo = painted(&tree, (OVERSAMPLING * KEPT.0, OVERSAMPLING * KEPT.1)).shrunk(KEPT);
    // The site and the paper put it on white.
    let is_visible =
        |pixel: &[u8; 4]| pixel[..3].iter().any(|&channel| channel < pixel[3].saturating_sub(16));
    if !logo.0.data().as_chunks().0.iter().any(is_visible) {
        return Err(Error::BadLogo("nothing in it shows on white, or it is damaged".to_owned()));
    }
    Ok(logo.into())
}

pub(super) fn stored(text: &str) -> Result<Picture, Error> {
    Picture::try_from(text.to_owned()).map_err(|cause| Error::BadLogo(cause.to_owned()))
}

fn painted(tree: &Tree, room: (f32, f32)) -> Picture {
    let size = tree.size();
    let scale = (room.0 / size.width()).min(room.1 / size.height());
    let [width, height] =
        [size.width(), size.height()].map(|side| (side * scale).round().max(1.0) as u32);
    let mut pixels = Pixmap::new(width, height).expect("the size is not zero");
    resvg::render(tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
    Picture(pixels.into())
}

impl Look {
    pub(crate) fn colour(&self) -> Colour {
        self.brand.accent.unwrap_or(ICON_COLOUR)
    }

    /// A square PNG. Phones round an icon's corners, so a logo keeps clear of them.
    pub(crate) fn icon(&self, side: u16) -> Vec<u8> {
        let whole = f32::from(side);
        let Some(logo) = &self.brand.logo else {
            let svg = ICON.replace(&ICON_COLOUR.to_string(), &self.colour().to_string());
            let tree = Tree::from_str(&svg, &Options::default()).expect("the icon is valid");
            return painted(&tree, (whole, whole)).png();
        };
        let room = (0.8 * whole, 0.8 * whole);
        let (width, height) = logo.size_within(room);
        let mut pixels = Pixmap::new(side.into(), side.into()).expect("the size is not zero");
        pixels.fill(Color::WHITE);
        let area = Area { left: (whole - width) / 2.0, top: (whole - height) / 2.0, width, height };
        logo.shrunk(room).paint(&mut pixels, area);
        Picture(pixels.into()).png()
    }
}
