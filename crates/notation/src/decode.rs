use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::MAX_INPUT_BYTES;
use crate::error::{Error, Problem};

/// Zip (xlsx, ods, docx), OLE (xls, doc) and PDF.
const BINARY_SIGNATURES: [&[u8]; 3] = [b"PK\x03\x04", b"\xD0\xCF\x11\xE0", b"%PDF-"];

/// Turns a file's bytes into text: UTF-8 or UTF-16, with or without a BOM, or else Windows-1252.
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    decode_up_to(bytes, MAX_INPUT_BYTES)
}

/// `limit` is a whole number of MiB.
pub fn decode_up_to(bytes: &[u8], limit: usize) -> Result<String, Error> {
    if bytes.len() > limit {
        return Err(Problem::TooLong(limit).into());
    }
    if BINARY_SIGNATURES.iter().any(|start| bytes.starts_with(start)) {
        return Err(Problem::Binary.into());
    }
    let bom = Encoding::for_bom(bytes);
    let (encoding, bom_length) = bom.unwrap_or_else(|| (guess_encoding(bytes), 0));
    match encoding.decode_without_bom_handling_and_without_replacement(&bytes[bom_length..]) {
        Some(text) if !text.chars().any(is_binary) => Ok(text.into_owned()),
        None if bom.is_some() => Err(Problem::Encoding(encoding.name()).into()),
        _ => Err(Problem::Binary.into()),
    }
}

/// Only UTF-16 text has zero bytes, as the high half of each ASCII character.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let zeros_from = |start| bytes.iter().skip(start).step_by(2).filter(|&&b| b == 0).count();
    match (zeros_from(0), zeros_from(1)) {
        (0, 0) if str::from_utf8(bytes).is_ok() => UTF_8,
        (0, 0) => WINDOWS_1252,
        (even, odd) if even > odd => UTF_16BE,
        _ => UTF_16LE,
    }
}

/// Ctrl-Z ends some DOS text files, and Escape is in saved terminal output.
fn is_binary(c: char) -> bool {
    c < ' ' && !c.is_whitespace() && !matches!(c, '\x1A' | '\x1B')
}
