//! What Unix and Windows do differently, and the standard library does not hide: who may read a file,
//! transfers at an offset, syncing a folder, the limit on open files, and groups of processes.
//!
//! `unix.rs` and `windows.rs` have the same functions, and the first says what each is for.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

/// Unlike the standard library's, it gives a path that people and other programs on Windows can read.
pub use dunce::canonicalize;
pub use system::*;
use tempfile::{Builder, NamedTempFile};

/// Who may use a new file or folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Owner,
    /// On Windows, this is whoever may use the folder that holds it.
    Group,
    /// Whoever the system lets use any new file there.
    Usual,
}

/// Opens a file to read and write it. If it is missing, it is made with this access.
pub fn open_or_create(path: &Path, access: Access) -> io::Result<File> {
    match create_new(path, access) {
        Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {
            File::options().read(true).write(true).open(path)
        }
        made => made,
    }
}

/// Makes a file with a random name, which is deleted unless it is given another.
pub fn draft_in(folder: &Path, name: &Builder, access: Access) -> io::Result<NamedTempFile> {
    name.make_in(folder, |path| create_new(path, access))
}

/// Lets the process open as many files as it may, and gives that number.
pub fn raise_limit_on_files() -> io::Result<u64> {
    rlimit::increase_nofile_limit(u64::MAX)
}
