use std::io::{self, ErrorKind};
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use futures::{StreamExt, TryStreamExt};
use hiptrix_exec::local::Checkpoints;
use hiptrix_exec::store::{Request, Store, Upload, free_space, read_file};
use hiptrix_exec::{Error, Result};
use object_store::path::Path;
use object_store::{ListResult, ObjectStore, ObjectStoreExt};

use crate::backend::Backend;
use crate::{Location, upload};

/// The objects under one prefix of a store. Every call blocks, so make none from async code.
#[derive(Clone)]
pub struct Folder {
    pub(crate) backend: Backend,
    location: Location,
    path: Path,
}

impl Folder {
    /// A directory must exist already. Nothing is sent to S3 yet.
    pub fn open(location: &Location) -> Result<Self> {
        let path = match location {
            Location::Directory(_) => Path::default(),
            Location::S3 { prefix, .. } => Path::from(prefix.as_str()),
        };
        Ok(Self { backend: Backend::connect(location)?, location: location.clone(), path })
    }

    pub fn location(&self) -> &Location {
        &self.location
    }

    pub fn folder(&self, name: &str) -> Result<Self> {
        Ok(Self {
            backend: self.backend.clone(),
            location: self.location.join(name),
            path: self.path_of(name)?,
        })
    }

    /// The same folder, giving up soon: for finding out whether the store works at all.
    pub fn impatient(&self) -> Self {
        let mut folder = self.clone();
        folder.backend.retry_period = folder.backend.retry_period.min(Duration::from_secs(3));
        folder
    }

    /// Names can arrive over the network, so none may lead out of the folder.
    fn path_of(&self, name: &str) -> Result<Path> {
        if name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
        {
            return Err(Error::io(
                format!("use {name:?} as a name"),
                ErrorKind::InvalidInput.into(),
            ));
        }
        Ok(self.path.clone().join(name))
    }

    /// Keeps the kind of the underlying error, by which a full disk can be recognised.
    pub(crate) fn failed<E: std::error::Error + 'static>(
        &self,
        verb: &str,
        name: &str,
    ) -> impl FnOnce(E) -> Error {
        move |cause| {
            let mut chain =
                std::iter::successors(Some(&cause as &dyn std::error::Error), |cause| {
                    cause.source()
                });
            let kind = chain
                .find_map(|cause| cause.downcast_ref::<io::Error>())
                .map_or(ErrorKind::Other, io::Error::kind);
            Error::io(
                format!("{verb} {}", self.location.join(name)),
                io::Error::new(kind, cause.to_string()),
            )
        }
    }

    /// A whole object, unless it is missing.
    pub fn get(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let path = self.path_of(name)?;
        match self.backend.call(async || self.backend.objects.get(&path).await?.bytes().await) {
            Err(object_store::Error::NotFound { .. }) => Ok(None),
            result => result.map(|bytes| Some(bytes.into())).map_err(self.failed("read", name)),
        }
    }

    pub fn put(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let mut upload = self.create(name)?;
        upload.write(bytes)?;
        upload.finish()
    }

    /// The names of the folders inside this one.
    pub fn folders(&self) -> Result<Vec<String>> {
        Ok(self
            .listing()?
            .common_prefixes
            .iter()
            .filter_map(Path::filename)
            .map(str::to_owned)
            .collect())
    }

    fn listing(&self) -> Result<ListResult> {
        self.backend
            .call(async || self.backend.objects.list_with_delimiter(Some(&self.path)).await)
            .map_err(self.failed("list", ""))
    }

    /// Copies what a read gave into `buffer`, or explains why it failed.
    fn deliver(
        &self,
        name: &str,
        read: object_store::Result<impl AsRef<[u8]>>,
        buffer: &mut [u8],
    ) -> Result<()> {
        match read {
            Ok(bytes) if bytes.as_ref().len() == buffer.len() => {
                buffer.copy_from_slice(bytes.as_ref());
                Ok(())
            }
            Ok(_) => Err(Error::damaged(name, "it is cut short")),
            Err(object_store::Error::NotFound { .. }) => Err(Error::damaged(name, "it is missing")),
            Err(cause) => Err(self.failed("read", name)(cause)),
        }
    }

    /// Deletes every object, and the folder itself.
    pub fn remove(&self) -> Result<()> {
        self.delete_all(&self.list()?)?;
        match &self.location {
            Location::Directory(directory) => {
                unless_missing(std::fs::remove_dir(directory)).map_err(self.failed("delete", ""))
            }
            Location::S3 { .. } => Ok(()),
        }
    }
}

/// A range past the end is an error like any other, so this asks the size, and then gives no bytes.
async fn get_range(
    objects: Arc<dyn ObjectStore>,
    path: Path,
    range: Range<u64>,
) -> object_store::Result<impl AsRef<[u8]>> {
    match objects.get_range(&path, range.clone()).await {
        Err(_) if objects.head(&path).await?.size < range.end => Ok(Default::default()),
        result => result,
    }
}

fn unless_missing<T: Default>(result: io::Result<T>) -> io::Result<T> {
    result.or_else(
        |cause| if cause.kind() == ErrorKind::NotFound { Ok(T::default()) } else { Err(cause) },
    )
}

impl Store for Folder {
    fn create(&self, name: &str) -> Result<Box<dyn Upload + '_>> {
        upload::start(self, name, self.path_of(name)?)
    }

    fn read(&self, name: &str, offset: u64, buffer: &mut [u8]) -> Result<()> {
        self.path_of(name)?;
        match &self.location {
            // `object_store` would read into fresh memory, which doubles the cost.
            Location::Directory(directory) => {
                read_file(&directory.join(name), name, offset, buffer)
            }
            Location::S3 { .. } => self.request(name, offset..offset + buffer.len() as u64)(buffer),
        }
    }

    fn request<'a>(&'a self, name: &'a str, range: Range<u64>) -> Request<'a> {
        let (Location::S3 { .. }, Ok(path)) = (&self.location, self.path_of(name)) else {
            return Box::new(move |buffer| Store::read(self, name, range.start, buffer));
        };
        let objects = self.backend.objects.clone();
        let read =
            self.backend.begin(move || get_range(objects.clone(), path.clone(), range.clone()));
        Box::new(move |buffer| self.deliver(name, read(), buffer))
    }

    fn list(&self) -> Result<Vec<String>> {
        let Location::Directory(directory) = &self.location else {
            return Ok(self
                .listing()?
                .objects
                .iter()
                .filter_map(|object| object.location.filename())
                .map(str::to_owned)
                .collect());
        };
        // `object_store` hides the `NAME#N` files that a killed writer leaves, and cannot delete them.
        let names = std::fs::read_dir(directory).and_then(|entries| {
            entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
        });
        unless_missing(names).map_err(self.failed("list", ""))
    }

    fn delete(&self, name: &str) -> Result<()> {
        if let (Location::Directory(directory), Some((object, number))) =
            (&self.location, name.split_once('#'))
        {
            self.path_of(object).and(self.path_of(number))?;
            return unless_missing(std::fs::remove_file(directory.join(name)))
                .map_err(self.failed("delete", name));
        }
        let path = self.path_of(name)?;
        match self.backend.call(async || self.backend.objects.delete(&path).await) {
            Err(object_store::Error::NotFound { .. }) => Ok(()),
            result => result.map_err(self.failed("delete", name)),
        }
    }

    fn delete_all(&self, names: &[String]) -> Result<()> {
        if let Location::Directory(_) = self.location {
            return names.iter().try_for_each(|name| self.delete(name));
        }
        let paths = names.iter().map(|name| self.path_of(name)).collect::<Result<Vec<_>>>()?;
        // S3 takes a thousand names in a request, and does not mind those that are gone.
        let delete = async || {
            let paths = futures::stream::iter(paths.clone()).map(Ok).boxed();
            self.backend.objects.delete_stream(paths).try_for_each(async |_| Ok(())).await
        };
        self.backend.call(delete).map_err(self.failed("delete", ""))
    }

    fn disk_space(&self) -> Option<u64> {
        if let Location::Directory(directory) = &self.location {
            free_space(directory)
        } else {
            None
        }
    }

    fn efficient_read(&self) -> usize {
        if let Location::Directory(_) = self.location { 128 << 10 } else { 8 << 20 }
    }
}

const CHECKPOINT: &str = "hiptrix-checkpoint";

/// An object is replaced whole, as a checkpoint must be.
impl Checkpoints for Folder {
    fn place(&self) -> String {
        self.location.to_string()
    }

    fn read(&self) -> Result<Option<Vec<u8>>> {
        self.impatient().get(CHECKPOINT)
    }

    fn replace(&self, bytes: &[u8]) -> Result<()> {
        self.put(CHECKPOINT, bytes)
    }

    fn is_exclusive(&self) -> bool {
        false
    }
}
