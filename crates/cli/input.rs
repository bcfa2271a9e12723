use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use hiptrix_notation::{MAX_INPUT_BYTES, decode};
use hiptrix_play::{Error, bad_input};

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// The text of a file, or of standard input. Reads no further than it takes to see it is too long.
pub fn read(path: &Path) -> Result<String, Error> {
    read_up_to(path, MAX_INPUT_BYTES)
}

pub fn read_up_to(path: &Path, limit: usize) -> Result<String, Error> {
    let mut bytes = Vec::new();
    copy_up_to(path, limit, &mut bytes)?;
    Ok(decode(&bytes))
}

/// Copies the bytes of a file, or of standard input, unless there are too many.
pub fn copy_up_to(path: &Path, limit: usize, copy: &mut impl Write) -> Result<(), Error> {
    let name =
        if is_standard_input(path) { "standard input".into() } else { path.to_string_lossy() };
    let mut copy_bytes = || {
        let source: Box<dyn Read> = match is_standard_input(path) {
            true => Box::new(io::stdin()),
            false => Box::new(File::open(path)?),
        };
        io::copy(&mut source.take(limit as u64 + 1), copy)
    };
    let length = copy_bytes().map_err(|cause| bad_input(format!("cannot read {name}: {cause}")))?;
    if length > limit as u64 {
        return Err(bad_input(format!(
            "{name}: the input is larger than the limit of {} MiB",
            limit >> 20
        )));
    }
    Ok(())
}
