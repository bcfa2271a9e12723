//! Drawings as PNG, by way of SVG. The font is in the binary, so every computer gives the same picture.

use std::sync::Arc;

use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::fontdb::{Database, Source};
use resvg::usvg::{FontdbResolver, Options, Resolvers, Tree};

use crate::shape::Colour;

fn fonts() -> Database {
    let mut fonts = Database::new();
    for font in [dejavu::sans::regular(), dejavu::sans::bold()] {
        fonts.load_font_source(Source::Binary(Arc::new(font)));
    }
    fonts.set_sans_serif_family("DejaVu Sans");
    fonts
}

/// Fits an image into the middle of so many pixels.
pub fn centred(svg: &str, background: Colour, (width, height): (u32, u32)) -> Vec<u8> {
    let resolvers = Resolvers { font: &FontdbResolver::new(fonts), ..Resolvers::default() };
    let image = Tree::from_str(svg, &Options::default(), &resolvers).expect("our own SVG is valid");
    let size = image.size();
    let scale = (width as f32 / size.width()).min(height as f32 / size.height());
    let left = (width as f32 - scale * size.width()) / 2.0;
    let top = (height as f32 - scale * size.height()) / 2.0;

    let mut pixels = Pixmap::new(width, height).expect("the size is not zero");
    let [_, red, green, blue] = background.0.to_be_bytes();
    pixels.fill(Color::from_rgba8(red, green, blue, u8::MAX));
    let placing = Transform::from_scale(scale, scale).post_translate(left, top);
    resvg::render(&image, placing, &mut pixels.as_mut());
    pixels.encode_png().expect("writing to memory cannot fail")
}
