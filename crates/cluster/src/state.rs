//! A coordinator's state directory, which is its owner's alone.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use hiptrix_storage::{Durability, LOCK, PRIVATE_FILE, PRIVATE_FOLDER};

use crate::{Error, Result};

pub(crate) const LEDGER: &str = "ledger.sqlite";
/// The default store.
pub(crate) const STORE: &str = "store";
/// Holds the token, if the coordinator made it.
pub const TOKEN_FILE: &str = "hiptrix-token";
/// What else Hiptrix or SQLite may have put there.
const SIDE_FILES: [&str; 6] = [
    "ledger.sqlite-journal",
    "ledger.sqlite-shm",
    "ledger.sqlite-wal",
    "ledger.migrating",
    "ledger.migrating-journal",
    LOCK,
];

/// Where Hiptrix keeps what belongs to the user and to no one directory.
pub(crate) fn home() -> Option<PathBuf> {
    let chosen = std::env::var_os("XDG_STATE_HOME").filter(|path| !path.is_empty());
    let home =
        chosen.map(PathBuf::from).or_else(|| Some(std::env::home_dir()?.join(".local/state")));
    Some(home?.join("hiptrix"))
}

/// Keeps other processes out of the directory until the file is dropped, and other users for good.
pub(crate) fn hold(state: &Path) -> Result<File> {
    let refused =
        |reason| Error::Refused(format!("the state directory {} {reason}", state.display()));
    let lock = hiptrix_storage::lock(state, Durability::Lasting).map_err(|error| match error {
        hiptrix_exec::Error::StoreRefused { reason, .. } => refused(reason),
        other => other.into(),
    })?;
    make_private(state).map_err(|cause| match cause.kind() {
        ErrorKind::PermissionDenied => refused(format!(
            "cannot be kept from other users ({cause}): make its files yours, or choose another"
        )),
        _ => Error::Failed(format!("cannot use the state directory {}: {cause}", state.display())),
    })?;
    Ok(lock)
}

fn make_private(state: &Path) -> io::Result<()> {
    // SQLite would make it readable to all. Its side files get the mode that it has.
    File::options().create(true).append(true).mode(PRIVATE_FILE).open(state.join(LEDGER))?;
    let mut holds_other_files = false;
    for entry in fs::read_dir(state)? {
        let entry = entry?;
        let mode = match &*entry.file_name().to_string_lossy() {
            STORE if entry.path().is_dir() => PRIVATE_FOLDER,
            name if [LEDGER, TOKEN_FILE].contains(&name) || SIDE_FILES.contains(&name) => {
                PRIVATE_FILE
            }
            _ => {
                holds_other_files = true;
                continue;
            }
        };
        fs::set_permissions(entry.path(), Permissions::from_mode(mode))?;
    }
    // A directory such as `.` or `/tmp` has other uses, and a volume's top may belong to root.
    if !holds_other_files && fs::metadata(state)?.uid() == rustix::process::geteuid().as_raw() {
        fs::set_permissions(state, Permissions::from_mode(PRIVATE_FOLDER))?;
    }
    Ok(())
}

/// Closes a cluster's folder in a shared store, as plans hold results. A group that may write there
/// keeps its rights, because that is how other users' workers join.
pub(crate) fn close_to_readers(folder: &Path) -> io::Result<()> {
    let mode = fs::metadata(folder)?.mode();
    let closed = if mode & 0o020 == 0 { mode & !0o077 } else { mode & !0o007 };
    if closed == mode {
        Ok(())
    } else {
        fs::set_permissions(folder, Permissions::from_mode(closed))
    }
}
