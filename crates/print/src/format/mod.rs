//! Drawings as files.

pub mod pdf;
mod pdf_font;
pub mod png;
pub mod svg;

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

/// A hundredth of a point is finer than any printer, and it keeps files short.
fn rounded(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}

/// Compresses a stream of a PDF.
fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("memory can be written to")
}
