//! Drawings as PNG, painted by `tiny-skia`.

use tiny_skia::{Color, FillRule, Pixmap, Stroke, Transform};

use crate::drawing::{Area, Colour, Drawing, Paint, Shape};
use crate::paper::POINTS_PER_INCH;

const PIXELS_PER_INCH: f32 = 300.0;
const METRES_PER_INCH: f32 = 0.0254;

pub fn for_print(drawing: &Drawing) -> Vec<u8> {
    let (width, height) = drawing.printed_size();
    let pixels = |points: f32| (points * PIXELS_PER_INCH / POINTS_PER_INCH).round() as u32;
    centred(drawing, (pixels(width), pixels(height)))
}

/// Fits a drawing into the middle of so many pixels.
pub fn centred(drawing: &Drawing, (width, height): (u32, u32)) -> Vec<u8> {
    let scale = (width as f32 / drawing.width).min(height as f32 / drawing.height);
    let left = (width as f32 - scale * drawing.width) / 2.0;
    let top = (height as f32 - scale * drawing.height) / 2.0;
    let placing = Transform::from_scale(scale, scale).post_translate(left, top);

    let mut pixels = Pixmap::new(width, height).expect("the size is not zero");
    pixels.fill(drawing.background.into());
    drawing.shapes.iter().for_each(|shape| paint(&mut pixels, shape, placing));
    encode(&pixels).expect("memory can be written to")
}

fn paint(pixels: &mut Pixmap, shape: &Shape, placing: Transform) {
    if let Shape::Picture(area, picture) = shape {
        let Transform { sx: scale, tx, ty, .. } = placing;
        let (width, height) = (scale * area.width, scale * area.height);
        let area = Area { left: tx + scale * area.left, top: ty + scale * area.top, width, height };
        picture.shrunk((width, height)).paint(pixels, area);
    }
    let Some((path, Paint { fill, stroke })) = shape.path() else { return };
    let mut ink = tiny_skia::Paint::default();
    if let Some(colour) = fill {
        ink.set_color(colour.into());
        pixels.fill_path(&path, &ink, FillRule::Winding, placing, None);
    }
    if let Some((colour, width)) = stroke {
        ink.set_color(colour.into());
        pixels.stroke_path(&path, &ink, &Stroke { width, ..Stroke::default() }, placing, None);
    }
}

impl From<Colour> for Color {
    fn from(colour: Colour) -> Self {
        let [red, green, blue] = colour.channels();
        Self::from_rgba8(red, green, blue, u8::MAX)
    }
}

/// The file states its resolution, so that it prints as large as the PDF.
fn encode(pixels: &Pixmap) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixels.width(), pixels.height());
    let density = (PIXELS_PER_INCH / METRES_PER_INCH).round() as u32;
    let resolution = png::PixelDimensions { xppu: density, yppu: density, unit: png::Unit::Meter };
    encoder.set_pixel_dims(Some(resolution));
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(pixels.data())?;
    Ok(file)
}
