//! Objects as files. Each appears whole or not at all.

use std::fs::{self, DirBuilder, File, Permissions};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::os::unix::fs::{DirBuilderExt, FileExt, PermissionsExt};
use std::path::{Path, PathBuf};

use hiptrix_exec::store::{DRAFT_MARK, Origin, Sending, Upload};
use hiptrix_exec::{CHECKPOINT, Error, Result};
use tempfile::NamedTempFile;

use crate::folder::Listing;

pub const PRIVATE_FILE: u32 = 0o600;
pub const PRIVATE_FOLDER: u32 = 0o700;
/// Tells Hiptrix's files from the user's own.
const SUFFIX: &str = ".hiptrix";
const WRITE_BUFFER: usize = 128 << 10;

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
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// The user named it, and may keep other files in it. Its objects are those of one user's run.
    Store,
    /// A coordinator made it inside a store, for workers that may be other users'.
    Inner,
}

pub(crate) fn failed(verb: &str, path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::io(format!("{verb} {}", path.display()), cause)
}

fn unless_missing<T: Default>(result: io::Result<T>) -> io::Result<T> {
    result.or_else(
        |cause| if cause.kind() == ErrorKind::NotFound { Ok(T::default()) } else { Err(cause) },
    )
}

impl Durability {
    pub(crate) fn sync(self, file: &File) -> io::Result<()> {
        match self {
            Self::Lasting => file.sync_data(),
            Self::Temporary => Ok(()),
        }
    }

    /// A new name is on the disk only once the directory that holds it is.
    pub(crate) fn sync_name(self, path: &Path) -> io::Result<()> {
        match (self, path.parent()) {
            (Self::Lasting, Some(parent)) => File::open(parent)?.sync_all(),
            _ => Ok(()),
        }
    }

    /// Makes a directory with this mode, less the umask, and any above it that are missing.
    pub fn create_directory(self, path: &Path, mode: u32) -> io::Result<()> {
        if path.is_dir() {
            return Ok(());
        }
        let path = std::path::absolute(path)?;
        path.parent().map_or(Ok(()), |parent| self.create_directory(parent, 0o777))?;
        DirBuilder::new().recursive(true).mode(mode).create(&path)?;
        self.sync_name(&path)
    }
}

impl Directory {
    pub fn join(&self, name: &str) -> Self {
        Self { path: self.path.join(name), durability: self.durability, role: Role::Inner }
    }

    fn suffix(&self) -> &'static str {
        match self.role {
            Role::Store => SUFFIX,
            Role::Inner => "",
        }
    }

    fn file(&self, name: &str) -> PathBuf {
        let suffix = if name == CHECKPOINT { "" } else { self.suffix() };
        self.path.join(format!("{name}{suffix}"))
    }

    /// Gives the objects of an inner directory the names that they have in a store.
    pub fn rename_for_a_store(&self) -> Result<()> {
        for name in self.list()?.objects.iter().filter(|name| Origin::of(name).is_some()) {
            let path = self.file(name);
            fs::rename(&path, path.with_file_name(format!("{name}{SUFFIX}")))
                .map_err(failed("rename", &path))?;
        }
        Ok(())
    }

    pub fn get(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let path = self.file(name);
        unless_missing(fs::read(&path).map(Some)).map_err(failed("read", &path))
    }

    pub fn read(&self, name: &str, offset: u64, buffer: &mut [u8]) -> Result<()> {
        let path = self.file(name);
        let read = File::open(&path).and_then(|file| file.read_exact_at(buffer, offset));
        read.map_err(|cause| match cause.kind() {
            ErrorKind::NotFound => Error::damaged(name, "it is missing"),
            ErrorKind::UnexpectedEof => Error::damaged(name, "it is cut short"),
            _ => failed("read", &path)(cause),
        })
    }

    /// Begins a draft.
    pub fn create(&self, name: &str) -> Result<Box<dyn Upload + '_>> {
        let path = self.file(name);
        let (folder_mode, file_mode) = match self.role {
            Role::Store => (PRIVATE_FOLDER, PRIVATE_FILE),
            Role::Inner => (0o770, 0o660),
        };
        let draft = self.durability.create_directory(&self.path, folder_mode).and_then(|()| {
            tempfile::Builder::new()
                .prefix(&format!("{name}{DRAFT_MARK}"))
                .suffix(self.suffix())
                .permissions(Permissions::from_mode(file_mode))
                .tempfile_in(&self.path)
        });
        let draft = BufWriter::with_capacity(WRITE_BUFFER, draft.map_err(failed("create", &path))?);
        Ok(Box::new(FileUpload { path, draft, directory: self }))
    }

    /// The objects include the drafts that killed writers have left.
    pub fn list(&self) -> Result<Listing> {
        let list = || {
            let mut listing = Listing::default();
            for entry in fs::read_dir(&self.path)? {
                let entry = entry?;
                let name = entry.file_name().to_string_lossy().into_owned();
                match entry.file_type().map(|kind| kind.is_dir()) {
                    Ok(true) => listing.folders.push(name),
                    Ok(false) => {
                        listing.objects.extend(name.strip_suffix(self.suffix()).map(Into::into))
                    }
                    // It has been deleted meanwhile.
                    Err(_) => {}
                }
            }
            Ok(listing)
        };
        unless_missing(list()).map_err(failed("list", &self.path))
    }

    pub fn delete(&self, name: &str) -> Result<()> {
        let path = self.file(name);
        unless_missing(fs::remove_file(&path)).map_err(failed("delete", &path))
    }

    /// Deletes the directory, which must be empty.
    pub fn remove(&self) -> Result<()> {
        unless_missing(fs::remove_dir(&self.path)).map_err(failed("delete", &self.path))
    }
}

struct FileUpload<'a> {
    path: PathBuf,
    draft: BufWriter<NamedTempFile>,
    directory: &'a Directory,
}

impl Upload for FileUpload<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.draft.write_all(bytes).map_err(failed("write", &self.path))
    }

    fn send(self: Box<Self>) -> Result<Sending> {
        let Self { path, draft, directory } = *self;
        let publish = || {
            let draft = draft.into_inner()?;
            directory.durability.sync(draft.as_file())?;
            draft.persist(&path)?;
            match directory.role {
                // There an object counts only through a checkpoint, whose saving syncs every name.
                Role::Store => Ok(()),
                Role::Inner => directory.durability.sync_name(&path),
            }
        };
        publish().map_err(failed("write", &path))?;
        Ok(Box::new(|| Ok(())))
    }
}
