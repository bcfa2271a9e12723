//! Objects as files. Each appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hiptrix_exec::disk::{PIECE, Reading, Writing};
use hiptrix_exec::store::{DRAFT_MARK, Origin, Request, Sending, Upload};
use hiptrix_exec::{CHECKPOINT, Error, Result};
use hiptrix_platform::{Access, bypass_cache, create_folder, draft_in, sync_folder};
use tempfile::TempPath;

use crate::folder::Listing;

/// Tells Hiptrix's files from the user's own.
const SUFFIX: &str = ".hiptrix";
/// A shorter read takes less time than handing it to another thread.
const LEAST_BACKGROUND_READ: u64 = 16 << 10;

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
            (Self::Lasting, Some(parent)) => sync_folder(parent),
            _ => Ok(()),
        }
    }

    /// Makes a directory with this access, and any above it that are missing.
    pub fn create_directory(self, path: &Path, access: Access) -> io::Result<()> {
        if path.is_dir() {
            return Ok(());
        }
        let path = std::path::absolute(path)?;
        path.parent().map_or(Ok(()), |parent| self.create_directory(parent, Access::Usual))?;
        create_folder(&path, access)?;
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

    pub fn request<'a>(&'a self, name: &'a str, range: Range<u64>) -> Request<'a> {
        let (path, start) = (self.file(name), range.start);
        let is_long = range.end - start >= LEAST_BACKGROUND_READ;
        let open = move || {
            let file = File::open(path)?;
            // What follows the last whole piece was written through the cache.
            if is_long && start / (PIECE as u64) < file.metadata()?.len() / PIECE as u64 {
                bypass_cache(&file, true);
            }
            Ok(Arc::new(file))
        };
        let mut reading = Reading::new(open, range, is_long);
        Box::new(move |offset, buffer| {
            reading.copy(offset, buffer).map_err(|cause| match cause.kind() {
                ErrorKind::NotFound => Error::damaged(name, "it is missing"),
                ErrorKind::UnexpectedEof => Error::damaged(name, "it is cut short"),
                _ => failed("read", &self.file(name))(cause),
            })
        })
    }

    /// Begins a draft.
    pub fn create(&self, name: &str) -> Result<Box<dyn Upload + '_>> {
        let path = self.file(name);
        let access = match self.role {
            Role::Store => Access::Owner,
            Role::Inner => Access::Group,
        };
        let draft = self.durability.create_directory(&self.path, access).and_then(|()| {
            let prefix = format!("{name}{DRAFT_MARK}");
            draft_in(
                &self.path,
                tempfile::Builder::new().prefix(&prefix).suffix(self.suffix()),
                access,
            )
        });
        let (file, draft) = draft.map_err(failed("create", &path))?.into_parts();
        let (file, writing) = (Arc::new(file), Writing::default());
        Ok(Box::new(FileUpload { path, writing, file, sent: 0, draft, directory: self }))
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
    writing: Writing,
    file: Arc<File>,
    /// The bytes of the whole pieces so far.
    sent: u64,
    draft: TempPath,
    directory: &'a Directory,
}

impl Upload for FileUpload<'_> {
    fn write(&mut self, mut bytes: &[u8]) -> Result<()> {
        while !bytes.is_empty() {
            bytes = self.writing.gather(bytes).map_err(failed("write", &self.path))?;
            if self.writing.gathered() == PIECE {
                if self.sent == 0 {
                    bypass_cache(&self.file, true);
                }
                let piece = self.writing.send(self.file.clone(), self.sent);
                piece.map_err(failed("write", &self.path))?;
                self.sent += PIECE as u64;
            }
        }
        Ok(())
    }

    fn send(self: Box<Self>) -> Result<Sending> {
        let Self { path, mut writing, file, sent, draft, directory } = *self;
        let publish = || {
            let tail = writing.finish()?;
            bypass_cache(&file, false);
            tail.write(&file, sent)?;
            directory.durability.sync(&file)?;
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
