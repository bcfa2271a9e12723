//! The token that a coordinator makes when it is given none, and how its user's commands find it.
//!
//! It lies in the user's state home, in a file named for the machine and the address. The coordinator
//! locks that file for as long as it listens there. So a token is never sent to whoever has the port
//! after it, and as each start makes a new one, an old token is worth nothing.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use hiptrix_platform::{Access, draft_in, open_or_create};
use hiptrix_storage::Durability;
use same_file::Handle;

use crate::state::{self, TOKEN_FILE};
use crate::{Error, Result, Token, names};

/// Several machines may share a home, and each has its own loopback.
fn path_for(address: SocketAddr) -> Option<PathBuf> {
    // Windows allows no colon in a name.
    let name = format!("{}-{address}", names::machine()).replace(':', "_");
    Some(state::home()?.join("tokens").join(name))
}

/// Gives the token of this user's coordinator at just this address, if it is running.
pub(crate) fn find(address: SocketAddr) -> Option<Token> {
    let path = path_for(address).filter(|path| path.exists())?;
    // Clients take turns, or one could take another's brief lock for the coordinator's.
    let turn = open_or_create(&path.parent()?.with_extension("lock"), Access::Owner).ok()?;
    turn.lock().ok()?;
    let file = File::options().read(true).write(true).open(path).ok()?;
    let is_running = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    Token::new(&io::read_to_string(is_running.then_some(file)?).ok()?).ok()
}

/// Lets a token be found until it is dropped, or the process ends.
pub(crate) struct Published {
    path: PathBuf,
    file: File,
}

impl Published {
    /// Also puts it in the state directory, for other programs.
    pub fn new(token: &Token, address: SocketAddr, state: &Path) -> Result<Self> {
        let keep = |path: &Path| {
            write_locked(token, path)
                .map_err(|cause| Error::CannotKeepToken { path: path.into(), cause })
        };
        let path = path_for(address).ok_or(Error::NoHomeForToken)?;
        keep(&state.join(TOKEN_FILE))?;
        Ok(Self { file: keep(&path)?, path })
    }
}

/// The file appears whole, locked, and readable to this user alone.
fn write_locked(token: &Token, path: &Path) -> io::Result<File> {
    let folder = path.parent().unwrap_or(path);
    Durability::Temporary.create_directory(folder, Access::Owner)?;
    let mut draft = draft_in(folder, &tempfile::Builder::new(), Access::Owner)?;
    writeln!(draft, "{}", token.reveal())?;
    // On Windows, a lock that is not shared would keep readers out.
    draft.as_file().lock_shared()?;
    Ok(draft.persist(path)?)
}

impl Drop for Published {
    fn drop(&mut self) {
        let own = self.file.try_clone().and_then(Handle::from_file);
        // The next coordinator on this port may have replaced the file already.
        if Handle::from_path(&self.path).ok() == own.ok() {
            let _ = fs::remove_file(&self.path);
        }
    }
}
