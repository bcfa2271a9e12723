//! A coordinator's state directory, which is its owner's alone.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use etcetera::base_strategy::{BaseStrategy, Xdg};
use hiptrix_exec as exec;
use hiptrix_platform::{Access, is_own, make_private, open_or_create};
use hiptrix_storage::{Durability, LOCK};

use crate::{Error, Result};

pub(crate) const LEDGER: &str = "ledger.sqlite";
/// The default store.
pub(crate) const STORE: &str = "store";
/// Holds the token, if the coordinator made it.
pub const TOKEN_FILE: &str = "hiptrix-token";
/// Every file that Hiptrix or SQLite may have put there.
const FILES: [&str; 8] = [
    LEDGER,
    "ledger.sqlite-journal",
    "ledger.sqlite-shm",
    "ledger.sqlite-wal",
    "ledger.migrating",
    "ledger.migrating-journal",
    LOCK,
    TOKEN_FILE,
];

/// Where Hiptrix keeps what belongs to the user and to no one directory. macOS and Windows follow XDG here too.
pub(crate) fn home() -> Option<PathBuf> {
    // `Xdg` needs a home even if the variable is set, and a container's user may have none.
    let chosen = std::env::var_os("XDG_STATE_HOME").map(PathBuf::from);
    Some(Xdg::new().map_or(chosen, |xdg| xdg.state_dir())?.join("hiptrix"))
}

/// Keeps other processes out of the directory until the file is dropped, and other users for good.
pub(crate) fn hold(state: &Path) -> Result<File> {
    let refused = |reason| Error::StateRefused { path: state.to_owned(), reason };
    let lock = hiptrix_storage::lock(state, Durability::Lasting).map_err(|error| match error {
        exec::Error::StoreRefused { reason, .. } => refused(reason),
        other => other.into(),
    })?;
    close_to_other_users(state).map_err(|cause| match cause.kind() {
        ErrorKind::PermissionDenied => refused(format!(
            "cannot be kept from other users ({cause}): make its files yours, or choose another"
        )),
        _ => exec::Error::io(format!("use the state directory {}", state.display()), cause).into(),
    })?;
    Ok(lock)
}

fn close_to_other_users(state: &Path) -> io::Result<()> {
    // SQLite would make it readable to all. Its side files are opened to the same users.
    open_or_create(&state.join(LEDGER), Access::Owner)?;
    let mut holds_other_files = false;
    for entry in fs::read_dir(state)? {
        let entry = entry?;
        let name = &*entry.file_name().to_string_lossy().into_owned();
        if FILES.contains(&name) || name == STORE && entry.path().is_dir() {
            make_private(&entry.path())?;
        } else {
            holds_other_files = true;
        }
    }
    // A directory such as `.` or `/tmp` has other uses, and a volume's top may belong to root.
    if !holds_other_files && is_own(state)? { make_private(state) } else { Ok(()) }
}
