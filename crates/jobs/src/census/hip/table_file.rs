//! A solved table on its way from a census to a file.

use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;

use base64::prelude::BASE64_STANDARD;
use base64::read::DecoderReader;
use base64::write::EncoderStringWriter;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use hiptrix_notation::Size;
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

use super::layer::SolvedLayer;
use super::table;

/// The best result of every position of a Hip census, which solving and finding can read from a file.
// In JSON it is the file, gzipped and in base64. A census in this process never pays for that.
#[derive(Clone)]
pub struct TableFile(Contents);

#[derive(Clone)]
enum Contents {
    InMemory { board: Size, layers: Vec<Arc<SolvedLayer>> },
    Packed(String),
}

impl TableFile {
    pub(super) fn new(board: Size, layers: Vec<Arc<SolvedLayer>>) -> Self {
        Self(Contents::InMemory { board, layers })
    }

    /// Writes the file.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        match &self.0 {
            Contents::InMemory { board, layers } => table::write(*board, layers, out),
            Contents::Packed(text) => {
                let mut file =
                    GzDecoder::new(DecoderReader::new(text.as_bytes(), &BASE64_STANDARD));
                io::copy(&mut file, out).map(drop)
            }
        }
    }

    fn packed(&self) -> io::Result<String> {
        let mut packer =
            GzEncoder::new(EncoderStringWriter::new(&BASE64_STANDARD), Compression::new(3));
        self.write(&mut packer)?;
        Ok(packer.finish()?.into_inner())
    }
}

impl fmt::Debug for TableFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TableFile").finish_non_exhaustive()
    }
}

impl Serialize for TableFile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.packed().map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for TableFile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(|text| Self(Contents::Packed(text)))
    }
}
