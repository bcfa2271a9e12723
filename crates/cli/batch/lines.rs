//! The lines of a batch, read one at a time from a nameless copy, so that its size costs no memory.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use hiptrix_notation::{MAX_INPUT_BYTES, encoding_of};

use crate::error::{Error, failure};
use crate::input;

/// A file may hold two million deals.
const MOST_BYTES: usize = 64 << 20;
/// A line, or the lines of one position, are cut off after so many bytes, and then refused.
pub const LONGEST: usize = 16 << 10;

pub struct Line {
    /// The first line is number 1.
    pub number: usize,
    pub text: String,
}

/// A copy can be read twice, which standard input cannot, and does not change in between.
pub struct Spool(File);

pub fn copy_failed(cause: io::Error) -> Error {
    failure(format!("cannot use a temporary copy of the batch: {cause}"))
}

impl Spool {
    pub fn of(path: &Path) -> Result<Self, Error> {
        let mut file = tempfile::tempfile().map_err(copy_failed)?;
        input::read_in_pieces(path, MOST_BYTES, |piece| {
            file.write_all(piece).map_err(copy_failed)
        })?;
        Ok(Self(file))
    }

    pub fn lines(&mut self) -> io::Result<impl Iterator<Item = io::Result<Line>> + Send> {
        let mut start = Vec::new();
        self.0.rewind()?;
        (&self.0).take(MAX_INPUT_BYTES as u64).read_to_end(&mut start)?;
        self.0.rewind()?;
        let encoding = encoding_of(&start, start.len() < MAX_INPUT_BYTES);
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding))
            .bom_override(true)
            .build(&self.0);
        // Without its NULs, plain UTF-16 needs no byte order mark.
        let mut bytes =
            BufReader::new(decoded).bytes().filter(|byte| !matches!(byte, Ok(0))).peekable();
        Ok((1..).map_while(move |number| {
            bytes.peek()?;
            let mut line = Vec::new();
            while let Some(byte) = bytes.next() {
                match byte {
                    Err(cause) => return Some(Err(cause)),
                    Ok(b'\r') if matches!(bytes.peek(), Some(Ok(b'\n'))) => {}
                    Ok(b'\r' | b'\n') => break,
                    Ok(byte) => line.extend((line.len() <= LONGEST).then_some(byte)),
                }
            }
            Some(Ok(Line { number, text: String::from_utf8_lossy(&line).into_owned() }))
        }))
    }
}
