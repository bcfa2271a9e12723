use std::io::ErrorKind;
use std::ops::Range;
use std::path::Path;

use hiptrix_exec::store::{DRAFT_MARK, LastingStore, Request, Store, Upload, free_space};
use hiptrix_exec::{Checkpoints, Error, Result, Watcher};

use crate::directory::{Directory, Role};
use crate::lock::CheckpointFile;
use crate::s3::{Lease, Prefix};
use crate::{Durability, Location};

/// The objects under one prefix of a store. Every call blocks, so make none from async code.
#[derive(Clone)]
pub struct Folder(Place);

#[derive(Clone)]
enum Place {
    Directory(Directory),
    S3(Prefix),
}

/// Names can arrive over the network, so none may lead out of the folder.
fn checked(name: &str) -> Result<&str> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'-';
    if name.is_empty() || !name.bytes().all(is_plain) {
        return Err(Error::io(format!("use {name:?} as a name"), ErrorKind::InvalidInput.into()));
    }
    Ok(name)
}

impl Folder {
    /// Neither creates a directory nor sends anything to S3 yet.
    pub fn open(location: &Location, durability: Durability) -> Result<Self> {
        Ok(Self(match location {
            Location::Directory(path) => {
                Place::Directory(Directory { path: path.clone(), durability, role: Role::Store })
            }
            Location::S3 { bucket, prefix } => {
                let refused =
                    |reason| Error::StoreRefused { path: location.to_string().into(), reason };
                Place::S3(Prefix::connect(bucket, prefix).map_err(refused)?)
            }
        }))
    }

    /// Keeps other runs out of the store until the result is dropped, or refuses one that is in use.
    pub fn hold(&self, watcher: &dyn Watcher) -> Result<Box<dyn Checkpoints>> {
        Ok(match &self.0 {
            Place::Directory(directory) => Box::new(CheckpointFile::hold(directory)?),
            Place::S3(prefix) => Box::new(Lease::wait_for(prefix, watcher)?),
        })
    }

    /// Makes a folder inside a store into a store of its own, with the same objects.
    pub fn into_store(self) -> Result<Self> {
        let Place::Directory(directory) = self.0 else { return Ok(self) };
        directory.rename_for_a_store()?;
        Ok(Self(Place::Directory(Directory { role: Role::Store, ..directory })))
    }

    pub fn is_temporary(&self) -> bool {
        matches!(self.0, Place::Directory(Directory { durability: Durability::Temporary, .. }))
    }

    pub fn location(&self) -> Location {
        match &self.0 {
            Place::Directory(directory) => Location::Directory(directory.path.clone()),
            Place::S3(prefix) => prefix.location.clone(),
        }
    }

    pub fn folder(&self, name: &str) -> Result<Self> {
        let name = checked(name)?;
        Ok(Self(match &self.0 {
            Place::Directory(directory) => Place::Directory(directory.join(name)),
            Place::S3(prefix) => Place::S3(prefix.join(name)),
        }))
    }

    /// The same folder, giving up soon: for finding out whether the store works at all.
    pub fn impatient(&self) -> Self {
        match &self.0 {
            Place::Directory(_) => self.clone(),
            Place::S3(prefix) => Self(Place::S3(prefix.impatient())),
        }
    }

    /// A whole object, unless it is missing.
    pub fn get(&self, name: &str) -> Result<Option<Vec<u8>>> {
        match &self.0 {
            Place::Directory(directory) => directory.get(checked(name)?),
            Place::S3(prefix) => prefix.get(checked(name)?),
        }
    }

    pub fn put(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let mut upload = self.create(name)?;
        upload.write(bytes)?;
        upload.finish()
    }

    /// The names of the folders inside this one.
    pub fn folders(&self) -> Result<Vec<String>> {
        match &self.0 {
            Place::Directory(directory) => directory.folders(),
            Place::S3(prefix) => prefix.folders(),
        }
    }

    /// Deletes every object, and the folder itself.
    pub fn remove(&self) -> Result<()> {
        self.delete_all(&self.list()?)?;
        match &self.0 {
            Place::Directory(directory) => directory.remove(),
            Place::S3(_) => Ok(()),
        }
    }
}

impl Store for Folder {
    fn create(&self, name: &str) -> Result<Box<dyn Upload + '_>> {
        match &self.0 {
            Place::Directory(directory) => directory.create(checked(name)?),
            Place::S3(prefix) => Ok(prefix.create(checked(name)?)),
        }
    }

    fn read(&self, name: &str, offset: u64, buffer: &mut [u8]) -> Result<()> {
        self.request(name, offset..offset + buffer.len() as u64)(buffer)
    }

    fn request<'a>(&'a self, name: &'a str, range: Range<u64>) -> Request<'a> {
        match (&self.0, checked(name)) {
            (_, Err(error)) => Box::new(|_| Err(error)),
            (Place::Directory(directory), Ok(name)) => {
                Box::new(move |buffer| directory.read(name, range.start, buffer))
            }
            (Place::S3(prefix), Ok(name)) => prefix.request(name, range),
        }
    }

    fn list(&self) -> Result<Vec<String>> {
        match &self.0 {
            Place::Directory(directory) => directory.objects(),
            Place::S3(prefix) => prefix.objects(),
        }
    }

    fn delete(&self, name: &str) -> Result<()> {
        self.delete_all(&[name.to_owned()])
    }

    fn delete_all(&self, names: &[String]) -> Result<()> {
        for part in names.iter().flat_map(|name| name.split(DRAFT_MARK)) {
            checked(part)?;
        }
        match &self.0 {
            Place::Directory(directory) => names.iter().try_for_each(|name| directory.delete(name)),
            Place::S3(prefix) => prefix.delete(names),
        }
    }

    fn disk_space(&self) -> Option<u64> {
        match &self.0 {
            Place::Directory(directory) => free_space(&directory.path),
            Place::S3(_) => None,
        }
    }

    fn efficient_read(&self) -> usize {
        match self.0 {
            Place::Directory(_) => 128 << 10,
            Place::S3(_) => 8 << 20,
        }
    }
}

impl LastingStore for Folder {
    fn hold(&self, watcher: &dyn Watcher) -> Result<Box<dyn Checkpoints>> {
        Folder::hold(self, watcher)
    }

    fn directory(&self) -> Option<&Path> {
        match &self.0 {
            Place::Directory(directory) => Some(&directory.path),
            Place::S3(_) => None,
        }
    }
}
