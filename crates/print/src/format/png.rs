//! Drawings as PNG. `resvg` paints them from their SVG.

use png::{ColorType, Encoder, PixelDimensions, Unit};
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

use super::svg;
use crate::drawing::Drawing;

const PIXELS_PER_INCH: f32 = 300.0;
const POINTS_PER_INCH: f32 = 72.0;
const METRES_PER_INCH: f32 = 0.0254;

/// The file states its resolution, so that it prints as large as the PDF.
pub fn for_print(drawing: &Drawing) -> Vec<u8> {
    let (width, height) = drawing.printed_size();
    let pixels = |points: f32| (points * PIXELS_PER_INCH / POINTS_PER_INCH).round() as u32;
    centred(drawing, (pixels(width), pixels(height)))
}

/// Fits a drawing into the middle of so many pixels.
pub fn centred(drawing: &Drawing, (width, height): (u32, u32)) -> Vec<u8> {
    let image =
        Tree::from_str(&svg::image("", drawing), &Options::default(), &Resolvers::default())
            .expect("our own SVG is valid");
    let size = image.size();
    let scale = (width as f32 / size.width()).min(height as f32 / size.height());
    let left = (width as f32 - scale * size.width()) / 2.0;
    let top = (height as f32 - scale * size.height()) / 2.0;

    let mut pixels = Pixmap::new(width, height).expect("the size is not zero");
    let [red, green, blue] = drawing.background.channels();
    pixels.fill(Color::from_rgba8(red, green, blue, u8::MAX));
    let placing = Transform::from_scale(scale, scale).post_translate(left, top);
    resvg::render(&image, placing, &mut pixels.as_mut());
    encode(&pixels).expect("writing to memory cannot fail")
}

fn encode(pixels: &Pixmap) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, pixels.width(), pixels.height());
    let density = (PIXELS_PER_INCH / METRES_PER_INCH).round() as u32;
    encoder.set_color(ColorType::Rgba);
    encoder.set_pixel_dims(Some(PixelDimensions {
        xppu: density,
        yppu: density,
        unit: Unit::Meter,
    }));
    encoder.write_header()?.write_image_data(pixels.data())?;
    Ok(file)
}
