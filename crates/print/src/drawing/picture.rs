//! An image that is made of pixels, such as a logo.

use std::fmt;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};

use super::{Area, Colour, Point, Shape};

/// As text, it is a PNG file in Base64.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Picture(pub Arc<Pixmap>);

impl From<Picture> for String {
    fn from(picture: Picture) -> Self {
        BASE64_STANDARD.encode(picture.png())
    }
}

impl TryFrom<String> for Picture {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let file = BASE64_STANDARD.decode(text).ok();
        let pixels = file.and_then(|file| Pixmap::decode_png(&file).ok()).ok_or("it is damaged")?;
        Ok(Self(pixels.into()))
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Picture({:?}, {:08x})", self.size(), crc32fast::hash(self.0.data()))
    }
}

impl Picture {
    pub fn png(&self) -> Vec<u8> {
        self.0.encode_png().expect("memory can be written to")
    }

    pub(crate) fn in_grey(&self) -> Self {
        let mut pixels = Pixmap::clone(&self.0);
        for [red, green, blue, _] in pixels.data_mut().as_chunks_mut().0 {
            let grey = Colour(u32::from_be_bytes([0, *red, *green, *blue])).lightness();
            (*red, *green, *blue) = (grey, grey, grey);
        }
        Self(pixels.into())
    }

    fn size(&self) -> Point {
        (self.0.width() as f32, self.0.height() as f32)
    }

    /// Gives the largest size of its own shape within some room.
    pub fn size_within(&self, room: Point) -> Point {
        let (width, height) = self.size();
        let scale = (room.0 / width).min(room.1 / height);
        (width * scale, height * scale)
    }

    /// Has fewer pixels, if it has more than the room. It goes by halves, as a larger step would skip thin lines.
    pub fn shrunk(&self, room: Point) -> Self {
        let (size, wanted) = (self.size(), self.size_within(room));
        let step = |now: f32, wanted: f32| wanted.max(now / 2.0).round().max(1.0);
        let (width, height) = (step(size.0, wanted.0), step(size.1, wanted.1));
        if width + height >= size.0 + size.1 {
            return self.clone();
        }
        let mut smaller = Pixmap::new(width as u32, height as u32).expect("the size is not zero");
        self.paint(&mut smaller, Area { left: 0.0, top: 0.0, width, height });
        Self(smaller.into()).shrunk(room)
    }

    /// The area is in the pixels of `canvas`.
    pub fn paint(&self, canvas: &mut Pixmap, area: Area) {
        let (width, height) = self.size();
        let placing = Transform::from_scale(area.width / width, area.height / height);
        let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
        let placing = placing.post_translate(area.left, area.top);
        canvas.draw_pixmap(0, 0, Pixmap::as_ref(&self.0), &paint, placing, None);
    }

    /// Fills as much of the room as it can, from its left, and halfway down.
    pub(crate) fn placed(&self, room: Area) -> Shape {
        let (width, height) = self.size_within((room.width, room.height));
        let top = room.top + (room.height - height) / 2.0;
        Shape::Picture(Area { top, width, height, ..room }, self.clone())
    }
}
