//! Replacing a file all at once, by way of a draft beside it, and removing the drafts that a kill has left.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::path::Path;

use hiptrix_platform::{ACCESS_BEFORE_COPYING, Access, copy_access, draft_in};
use tempfile::{Builder, NamedTempFile};

const PREFIX: &str = ".hiptrix-draft-";

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// Whoever could not read the old file cannot read the new one, or its draft.
pub fn replace(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let is_new = !path.exists();
    let access = if is_new { Access::Usual } else { ACCESS_BEFORE_COPYING };
    let mut draft = locked_draft(folder_of(path), access)?;
    if !is_new {
        copy_access(path, draft.path())?;
    }
    write(draft.as_file_mut())?;
    draft.persist(path).map(drop).map_err(|refused| refused.error)
}

/// The lock ends with the process, so it tells a draft that is in use from an abandoned one.
fn locked_draft(folder: &Path, access: Access) -> io::Result<NamedTempFile> {
    loop {
        let draft = draft_in(folder, Builder::new().prefix(PREFIX), access)?;
        // Where a file system has no locks, no draft is ever taken for abandoned.
        let _ = draft.as_file().lock();
        // Another process may have removed it just before it was locked.
        if draft.path().exists() {
            return Ok(draft);
        }
    }
}

pub fn is_draft(name: &str) -> bool {
    name.starts_with(PREFIX)
}

/// A draft that cannot be removed, such as another user's, is no reason to fail.
pub fn remove_abandoned(folder: &Path, is_draft: impl Fn(&str) -> bool) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        if path.file_name().and_then(OsStr::to_str).is_some_and(&is_draft)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(draft) = File::open(&path)
            && draft.try_lock_shared().is_ok()
        {
            let _ = fs::remove_file(path);
        }
    }
}
