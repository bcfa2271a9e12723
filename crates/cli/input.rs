use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use hiptrix_notation::{MAX_INPUT_BYTES, decode};

use crate::error::{Error, bad_input};
use crate::host;

const PIECE_BYTES: u64 = 64 << 10;

thread_local! {
    /// Each command has a thread of its own, even in a host.
    static HAS_READ_STANDARD_INPUT: Cell<bool> = const { Cell::new(false) };
}

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// The text of a file, or of standard input. Reads no further than it takes to see it is too long.
pub fn read(path: &Path) -> Result<String, Error> {
    read_up_to(path, MAX_INPUT_BYTES)
}

pub fn read_up_to(path: &Path, limit: usize) -> Result<String, Error> {
    read_bytes(path, limit).map(|bytes| decode(&bytes))
}

pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    read_in_pieces(path, limit, |piece| {
        bytes.extend_from_slice(piece);
        Ok(())
    })?;
    Ok(bytes)
}

/// Passes the bytes of a file, or of standard input, to `take`, unless there are too many.
pub fn read_in_pieces(
    path: &Path,
    limit: usize,
    mut take: impl FnMut(&[u8]) -> Result<(), Error>,
) -> Result<(), Error> {
    let name =
        if is_standard_input(path) { "standard input".into() } else { path.to_string_lossy() };
    let unreadable = |cause| bad_input(format!("cannot read {name}: {cause}"));
    if is_standard_input(path) && HAS_READ_STANDARD_INPUT.replace(true) {
        return Err(bad_input("two options cannot both be standard input"));
    }
    let host = host::current();
    let mut source: Box<dyn Read> = match (is_standard_input(path), &host) {
        (true, Some(host)) => Box::new(&host.input[..]),
        (true, None) => Box::new(io::stdin()),
        (false, _) => Box::new(File::open(path).map_err(unreadable)?),
    };
    let mut piece = Vec::new();
    let mut length = 0;
    loop {
        piece.clear();
        length += (&mut source).take(PIECE_BYTES).read_to_end(&mut piece).map_err(unreadable)?;
        if length > limit {
            let limit = limit >> 20;
            return Err(bad_input(format!(
                "{name}: the input is larger than the limit of {limit} MiB"
            )));
        }
        take(&piece)?;
        if piece.len() < PIECE_BYTES as usize {
            return Ok(());
        }
    }
}
