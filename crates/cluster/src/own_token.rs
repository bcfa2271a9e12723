//! The token that a coordinator makes when it is given none, and how its user's commands find it.
//!
//! It lies in the user's state home, in a file named for the machine and the address. The coordinator
//! locks that file for as long as it listens there. So a token is never sent to whoever has the port
//! after it, and as each start makes a new one, an old token is worth nothing.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::net::SocketAddr;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use hiptrix_storage::{Durability, PRIVATE_FOLDER};
use tempfile::NamedTempFile;

use crate::state::{self, TOKEN_FILE};
use crate::{Error, Result, Token, names};

/// Several machines may share a home, and each has its own loopback.
fn path_for(address: SocketAddr) -> Option<PathBuf> {
    Some(state::home()?.join("tokens").join(format!("{}-{address}", names::machine())))
}

/// Gives the token of this user's coordinator at just this address, if it is running.
pub(crate) fn find(address: SocketAddr) -> Option<Token> {
    let file = File::open(path_for(address)?).ok()?;
    let is_running = matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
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
    Durability::Temporary.create_directory(folder, PRIVATE_FOLDER)?;
    let mut draft = NamedTempFile::new_in(folder)?;
    writeln!(draft, "{}", token.reveal())?;
    draft.as_file().lock()?;
    Ok(draft.persist(path)?)
}

impl Drop for Published {
    fn drop(&mut self) {
        let inode = |metadata: io::Result<fs::Metadata>| metadata.ok().map(|found| found.ino());
        // The next coordinator on this port may have replaced the file already.
        if inode(fs::metadata(&self.path)) == inode(self.file.metadata()) {
            let _ = fs::remove_file(&self.path);
        }
    }
}
