//! Objects as files. Each appears whole or not at all.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use hiptrix_exec::store::{Sending, Upload};
use hiptrix_exec::{Error, Result};
use tempfile::NamedTempFile;

/// Comes between an object's name and the random part of its draft's.
pub(crate) const DRAFT_MARK: char = '#';

/// Whether a directory's objects must outlast a power cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Durability {
    /// An object is on the disk before it counts as written.
    Lasting,
    Temporary,
}

#[derive(Clone)]
pub(crate) struct Directory {
    pub path: PathBuf,
    pub durability: Durability,
}

fn failed(verb: &str, path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::io(format!("{verb} {}", path.display()), cause)
}

fn unless_missing<T: Default>(result: io::Result<T>) -> io::Result<T> {
    result.or_else(
        |cause| if cause.kind() == ErrorKind::NotFound { Ok(T::default()) } else { Err(cause) },
    )
}

impl Durability {
    fn sync(self, file: &File) -> io::Result<()> {
        match self {
            Self::Lasting => file.sync_all(),
            Self::Temporary => Ok(()),
        }
    }

    /// A new name is on the disk only once the directory that holds it is.
    fn sync_name(self, path: &Path) -> io::Result<()> {
        match (self, path.parent()) {
            (Self::Lasting, Some(parent)) => File::open(parent)?.sync_all(),
            _ => Ok(()),
        }
    }

    /// Makes a directory, and any above it that are missing.
    pub fn create_directory(self, path: &Path) -> io::Result<()> {
        let missing: Vec<_> = path.ancestors().take_while(|path| !path.is_dir()).collect();
        fs::create_dir_all(path)?;
        missing.into_iter().try_for_each(|created| self.sync_name(created))
    }
}

impl Directory {
    pub fn join(&self, name: &str) -> Self {
        Self { path: self.path.join(name), durability: self.durability }
    }

    pub fn get(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let path = self.path.join(name);
        unless_missing(fs::read(&path).map(Some)).map_err(failed("read", &path))
    }

    /// Begins a draft, which other users' workers may read if the umask lets them.
    pub fn create(&self, name: &str) -> Result<Box<dyn Upload>> {
        let path = self.path.join(name);
        let draft = self.durability.create_directory(&self.path).and_then(|()| {
            tempfile::Builder::new()
                .prefix(&format!("{name}{DRAFT_MARK}"))
                .permissions(Permissions::from_mode(0o666))
                .tempfile_in(&self.path)
        });
        let draft = draft.map_err(failed("create", &path))?;
        Ok(Box::new(FileUpload { path, draft, durability: self.durability }))
    }

    /// The names of its files, with the drafts that killed writers have left.
    pub fn objects(&self) -> Result<Vec<String>> {
        self.names(|kind| !kind.is_dir())
    }

    pub fn folders(&self) -> Result<Vec<String>> {
        self.names(|kind| kind.is_dir())
    }

    fn names(&self, is_wanted: impl Fn(fs::FileType) -> bool) -> Result<Vec<String>> {
        let list = || {
            let mut names = Vec::new();
            for entry in fs::read_dir(&self.path)? {
                let entry = entry?;
                if entry.file_type().is_ok_and(&is_wanted) {
                    names.push(entry.file_name().to_string_lossy().into_owned());
                }
            }
            Ok(names)
        };
        unless_missing(list()).map_err(failed("list", &self.path))
    }

    pub fn delete(&self, name: &str) -> Result<()> {
        let path = self.path.join(name);
        unless_missing(fs::remove_file(&path)).map_err(failed("delete", &path))
    }

    /// Deletes the directory, which must be empty.
    pub fn remove(&self) -> Result<()> {
        unless_missing(fs::remove_dir(&self.path)).map_err(failed("delete", &self.path))
    }
}

struct FileUpload {
    path: PathBuf,
    draft: NamedTempFile,
    durability: Durability,
}

impl Upload for FileUpload {
    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.draft.as_file_mut().write_all(bytes).map_err(failed("write", &self.path))
    }

    fn send(self: Box<Self>) -> Result<Sending> {
        let Self { path, draft, durability } = *self;
        let publish = || {
            durability.sync(draft.as_file())?;
            draft.persist(&path)?;
            durability.sync_name(&path)
        };
        publish().map(|()| Sending::Arrived).map_err(failed("write", &path))
    }
}
