//! The QR code of a puzzle's address.

use qrcodegen::QrCodeEcc;

use crate::drawing::{Area, BLACK, Paint, Point, Shape};

/// Half a millimetre survives a photocopier, and a phone reads it from a hand's length away.
const MODULE: f32 = 1.45;
/// A reader needs four modules of blank paper all round, and the eye likes a little more.
pub const QUIET_ZONE: f32 = 6.0 * MODULE;
/// The code of an address of this many bytes is 29 mm wide, which is all that a puzzle can spare.
pub const LONGEST_ADDRESS: usize = 213;

pub struct QrCode<'a> {
    address: &'a str,
    modules: qrcodegen::QrCode,
}

impl<'a> QrCode<'a> {
    /// The address must be no longer than [`LONGEST_ADDRESS`].
    pub fn new(address: &'a str) -> Self {
        let modules = qrcodegen::QrCode::encode_text(address, QrCodeEcc::Medium);
        Self { address, modules: modules.expect("it is short enough") }
    }

    pub fn side(&self) -> f32 {
        self.modules.size() as f32 * MODULE
    }

    /// In a corner, it needs a square of this side.
    pub fn clearance(&self) -> f32 {
        self.side() + QUIET_ZONE
    }

    pub fn draw(&self, (left, top): Point) -> [Shape; 2] {
        let size = self.modules.size();
        let point = |x: i32, y: i32| (left + x as f32 * MODULE, top + y as f32 * MODULE);
        let mut bars = Vec::new();
        for y in 0..size {
            // Beyond the edge, every module is light.
            let is_dark = |x| self.modules.get_module(x, y);
            let edges: Vec<i32> = (0..=size).filter(|&x| is_dark(x) != is_dark(x - 1)).collect();
            for &[from, to] in edges.as_chunks().0 {
                bars.push(vec![point(from, y), point(to, y), point(to, y + 1), point(from, y + 1)]);
            }
        }
        [
            Shape::Polygons(bars, Paint::fill(BLACK)),
            Shape::Link(Area::square((left, top), self.side()), self.address.to_owned()),
        ]
    }
}
