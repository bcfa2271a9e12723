use std::io::ErrorKind;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use hiptrix_exec::store::{DRAFT_MARK, LastingStore, Request, Sending, Store, Upload, free_space};
use hiptrix_exec::{Checkpoints, Error, Monitor, Result};

use crate::directory::{Directory, Role};
use crate::lock::{CheckpointFile, lock};
use crate::s3::{Lease, Prefix};
use crate::{Durability, Location};

/// S3 takes about as long to begin a read as to send so many bytes.
pub const EFFICIENT_S3_READ: usize = 8 << 20;

/// The objects under one prefix of a store. Every call blocks, so make none from async code.
#[derive(Clone)]
pub struct Folder {
    place: Place,
    /// Its clones add to the same count.
    bytes_written: Arc<AtomicU64>,
}

#[derive(Clone)]
enum Place {
    Directory(Directory),
    S3(Prefix),
}

/// The names of what is directly inside a folder.
#[derive(Default)]
pub struct Listing {
    pub objects: Vec<String>,
    pub folders: Vec<String>,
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
    fn at(place: Place) -> Self {
        Self { place, bytes_written: Arc::default() }
    }

    /// Neither creates a directory nor sends anything to S3 yet.
    pub fn open(location: &Location, durability: Durability) -> Result<Self> {
        let refused = |reason| Error::StoreRefused { path: location.clone().into(), reason };
        Ok(Self::at(match location.clone() {
            Location::Directory(path) => {
                Place::Directory(Directory { path, durability, role: Role::Store })
            }
            Location::S3 { bucket, prefix } => {
                Place::S3(Prefix::connect(bucket, prefix).map_err(refused)?)
            }
        }))
    }

    /// Makes a folder inside a store into a store of its own, with the same objects.
    pub fn into_store(self) -> Result<Self> {
        let Place::Directory(directory) = self.place else { return Ok(self) };
        directory.rename_for_a_store()?;
        Ok(Self::at(Place::Directory(Directory { role: Role::Store, ..directory })))
    }

    pub fn is_temporary(&self) -> bool {
        matches!(self.place, Place::Directory(Directory { durability: Durability::Temporary, .. }))
    }

    pub fn location(&self) -> Location {
        match &self.place {
            Place::Directory(directory) => Location::Directory(directory.path.clone()),
            Place::S3(prefix) => prefix.location(),
        }
    }

    pub fn folder(&self, name: &str) -> Result<Self> {
        Ok(Self::at(match &self.place {
            Place::Directory(directory) => Place::Directory(directory.join(checked(name)?)),
            Place::S3(prefix) => Place::S3(prefix.join(checked(name)?)),
        }))
    }

    /// Gives the same folder, but one that soon gives up, for finding out whether the store works at all.
    pub fn impatient(&self) -> Self {
        let Place::S3(prefix) = &self.place else { return self.clone() };
        Self::at(Place::S3(prefix.impatient()))
    }

    /// Gives the same folder, with [`Self::bytes_written`] at zero.
    pub fn with_fresh_meter(self) -> Self {
        Self::at(self.place)
    }

    pub fn bytes_written(&self) -> u64 {
        self.bytes_written.load(Relaxed)
    }

    /// Reads a whole object, unless it is missing.
    pub fn get(&self, name: &str) -> Result<Option<Vec<u8>>> {
        match &self.place {
            Place::Directory(directory) => directory.get(checked(name)?),
            Place::S3(prefix) => Ok(prefix.get(checked(name)?)?.map(|object| object.bytes)),
        }
    }

    pub fn put(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let mut upload = self.create(name)?;
        upload.write(bytes)?;
        upload.finish()
    }

    pub fn listing(&self) -> Result<Listing> {
        match &self.place {
            Place::Directory(directory) => directory.list(),
            Place::S3(prefix) => prefix.list(),
        }
    }

    /// Deletes every object, and the folder itself.
    pub fn remove(&self) -> Result<()> {
        self.delete(&self.list()?)?;
        if let Place::Directory(directory) = &self.place { directory.remove() } else { Ok(()) }
    }
}

impl Store for Folder {
    fn create(&self, name: &str) -> Result<Box<dyn Upload + '_>> {
        let upload = match &self.place {
            Place::Directory(directory) => directory.create(checked(name)?)?,
            Place::S3(prefix) => prefix.create(checked(name)?),
        };
        Ok(Box::new(Metered(upload, &self.bytes_written)))
    }

    fn request<'a>(&'a self, name: &'a str, range: Range<u64>) -> Request<'a> {
        match &self.place {
            _ if checked(name).is_err() => Box::new(|_, _| checked(name).map(drop)),
            Place::Directory(directory) => directory.request(name, range),
            Place::S3(prefix) => prefix.request(name, range),
        }
    }

    fn list(&self) -> Result<Vec<String>> {
        Ok(self.listing()?.objects)
    }

    fn delete(&self, names: &[String]) -> Result<()> {
        for part in names.iter().flat_map(|name| name.split(DRAFT_MARK)) {
            checked(part)?;
        }
        match &self.place {
            Place::Directory(directory) => names.iter().try_for_each(|name| directory.delete(name)),
            Place::S3(prefix) => prefix.delete(names),
        }
    }

    fn disk_space(&self) -> Option<u64> {
        free_space(self.directory()?)
    }

    fn efficient_read(&self) -> usize {
        if let Place::S3(_) = self.place { EFFICIENT_S3_READ } else { hiptrix_exec::disk::PIECE }
    }
}

impl LastingStore for Folder {
    fn hold(&self, monitor: &Monitor) -> Result<Box<dyn Checkpoints>> {
        Ok(match &self.place {
            Place::Directory(directory) => {
                let _lock = lock(&directory.path, directory.durability)?;
                Box::new(CheckpointFile { directory: directory.clone(), _lock })
            }
            Place::S3(prefix) => Box::new(Lease::wait_for(prefix, monitor)?),
        })
    }

    fn directory(&self) -> Option<&Path> {
        if let Place::Directory(directory) = &self.place { Some(&directory.path) } else { None }
    }
}

/// An upload that adds its bytes to a count.
struct Metered<'a>(Box<dyn Upload + 'a>, &'a AtomicU64);

impl Upload for Metered<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.1.fetch_add(bytes.len() as u64, Relaxed);
        self.0.write(bytes)
    }

    fn send(self: Box<Self>) -> Result<Sending> {
        self.0.send()
    }
}
