//! A coordinator's state directory, which is its owner's alone.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use etcetera::base_strategy::{BaseStrategy, Xdg};
use hiptrix_exec as exec;
use hiptrix_storage::{Durability, LOCK, PRIVATE_FILE, PRIVATE_FOLDER};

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

/// Where Hiptrix keeps what belongs to the user and to no one directory. macOS follows XDG here too.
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
    make_private(state).map_err(|cause| match cause.kind() {
        ErrorKind::PermissionDenied => refused(format!(
            "cannot be kept from other users ({cause}): make its files yours, or choose another"
        )),
        _ => exec::Error::io(format!("use the state directory {}", state.display()), cause).into(),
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
            name if FILES.contains(&name) => PRIVATE_FILE,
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
