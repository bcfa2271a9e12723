//! Replacing a file all at once, by way of a draft beside it, and removing the drafts that a kill has left.

use std::ffi::OsStr;
use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::Path;

use tempfile::{Builder, NamedTempFile};

const PREFIX: &str = ".hiptrix-draft-";

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// Whoever could not read the old file cannot read the new one, or its draft.
pub fn replace(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let old = path.metadata().ok();
    let mut draft = locked_draft(folder_of(path), if old.is_some() { 0o600 } else { 0o666 })?;
    write(draft.as_file_mut())?;
    if let Some(old) = old {
        // The group's rights must not pass to another group.
        let keeps_group = fchown(&draft, None, Some(old.gid())).is_ok();
        let mode = old.mode() & if keeps_group { 0o777 } else { 0o707 };
        draft.as_file().set_permissions(Permissions::from_mode(mode))?;
    }
    draft.persist(path).map(drop).map_err(|refused| refused.error)
}

/// The lock ends with the process, so it tells a draft that is in use from an abandoned one.
fn locked_draft(folder: &Path, mode: u32) -> io::Result<NamedTempFile> {
    loop {
        let draft = Builder::new()
            .prefix(PREFIX)
            .permissions(Permissions::from_mode(mode))
            .tempfile_in(folder)?;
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
