//! Objects on S3, through calls that block.

mod lease;
mod patience;
mod refusal;
mod settings;

use std::io;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use futures::{StreamExt, TryStreamExt};
use hiptrix_exec::store::{Request, Sending, Upload};
use hiptrix_exec::{Error, Result};
use object_store::path::Path;
use object_store::{
    ListResult, ObjectStore, ObjectStoreExt, PutMode, PutPayload, PutPayloadMut, PutResult,
};

use crate::Location;
pub(crate) use lease::Lease;
use patience::{Patience, passing};
use refusal::{is_missing, refusal};
use settings::Clients;

/// Small enough for the allocator to reuse, where larger pieces would be fresh pages each time.
const PIECE: usize = 64 << 10;
/// An upload's first try is given up if it is slower than this, in bytes a second.
const LEAST_UPLOAD_RATE: f64 = 2e6;
/// Further tries have so many times as long, in case the link is merely slow.
const UPLOAD_TIME_GROWTH: u32 = 4;

/// The objects under one prefix of a bucket.
#[derive(Clone)]
pub(crate) struct Prefix {
    pub location: Location,
    path: Path,
    clients: Arc<Clients>,
    patience: Patience,
}

impl Prefix {
    pub fn connect(bucket: &str, prefix: &str) -> Result<Self, String> {
        Ok(Self {
            location: Location::S3 { bucket: bucket.to_owned(), prefix: prefix.to_owned() },
            path: Path::from(prefix),
            clients: Arc::new(settings::connect(bucket)?),
            patience: Patience::USUAL,
        })
    }

    pub fn join(&self, name: &str) -> Self {
        Self { location: self.location.join(name), path: self.path_of(name), ..self.clone() }
    }

    pub fn impatient(&self) -> Self {
        Self { patience: Patience::SHORT, ..self.clone() }
    }

    fn path_of(&self, name: &str) -> Path {
        self.path.clone().join(name)
    }

    fn refused(&self, reason: impl Into<String>) -> Error {
        Error::StoreRefused { path: self.location.to_string().into(), reason: reason.into() }
    }

    fn failed(&self, verb: &str, name: &str, cause: &object_store::Error) -> Error {
        match refusal(cause) {
            Some(reason) => self.refused(format!("cannot be used: {reason}")),
            None => {
                let action = format!("{verb} {}", self.location.join(name));
                Error::io(action, io::Error::other(cause.to_string()))
            }
        }
    }

    /// Begins an operation on a path. Each try gets its own copies to work with.
    fn begin<T, F, Attempt>(
        &self,
        path: Path,
        mut operation: F,
    ) -> impl FnOnce() -> object_store::Result<T> + use<T, F, Attempt>
    where
        T: Send + 'static,
        F: FnMut(Arc<Clients>, Path) -> Attempt + Send + 'static,
        Attempt: Future<Output = object_store::Result<T>> + Send + 'static,
    {
        let clients = self.clients.clone();
        self.patience.begin(move || operation(clients.clone(), path.clone()))
    }

    pub fn get(&self, name: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.get_tagged(name)?.map(|object| object.bytes))
    }

    fn get_tagged(&self, name: &str) -> Result<Option<Tagged>> {
        let get = |clients: Arc<Clients>, path| async move {
            let reply = clients.usual.get(&path).await?;
            let tag = reply.meta.e_tag.clone();
            Ok(Tagged { tag, bytes: reply.bytes().await?.into() })
        };
        match self.begin(self.path_of(name), get)() {
            Ok(object) => Ok(Some(object)),
            Err(cause) if is_missing(&cause) => Ok(None),
            Err(cause) => Err(self.failed("read", name, &cause)),
        }
    }

    fn begin_put(
        &self,
        name: &str,
        payload: PutPayload,
        mode: PutMode,
    ) -> impl FnOnce() -> object_store::Result<PutResult> + use<> {
        let transfer = Duration::from_secs_f64(payload.content_length() as f64 / LEAST_UPLOAD_RATE);
        let first_time = self.clients.timeout + transfer;
        let mut time = first_time;
        self.begin(self.path_of(name), move |clients, path| {
            let (payload, mode) = (payload.clone(), mode.clone());
            let allowed = std::mem::replace(&mut time, first_time * UPLOAD_TIME_GROWTH);
            async move {
                let put = clients.for_uploads.put_opts(&path, payload, mode.into());
                tokio::time::timeout(allowed, put)
                    .await
                    .map_err(|_| passing(format!("an upload timed out after {allowed:.0?}")))?
            }
        })
    }

    pub fn request<'a>(&'a self, name: &'a str, range: Range<u64>) -> Request<'a> {
        let read = self.begin(self.path_of(name), move |clients, path| {
            get_range(clients, path, range.clone())
        });
        Box::new(move |buffer| match read() {
            Ok(bytes) if bytes.as_ref().len() == buffer.len() => {
                buffer.copy_from_slice(bytes.as_ref());
                Ok(())
            }
            Ok(_) => Err(Error::damaged(name, "it is cut short")),
            Err(cause) if is_missing(&cause) => Err(Error::damaged(name, "it is missing")),
            Err(cause) => Err(self.failed("read", name, &cause)),
        })
    }

    pub fn create(&self, name: &str) -> Box<dyn Upload> {
        let gathered = PutPayloadMut::new().with_block_size(PIECE);
        Box::new(S3Upload { prefix: self.clone(), name: name.to_owned(), gathered })
    }

    pub fn objects(&self) -> Result<Vec<String>> {
        Ok(names(self.listing()?.objects.iter().map(|object| &object.location)))
    }

    pub fn folders(&self) -> Result<Vec<String>> {
        Ok(names(&self.listing()?.common_prefixes))
    }

    fn listing(&self) -> Result<ListResult> {
        let list = |clients: Arc<Clients>, path| async move {
            clients.usual.list_with_delimiter(Some(&path)).await
        };
        self.begin(self.path.clone(), list)().map_err(|cause| self.failed("list", "", &cause))
    }

    /// S3 takes a thousand names in a request, and does not mind those that are gone.
    pub fn delete(&self, names: &[String]) -> Result<()> {
        let paths: Vec<Path> = names.iter().map(|name| self.path_of(name)).collect();
        let clients = self.clients.clone();
        let delete = move || {
            let paths = futures::stream::iter(paths.clone()).map(Ok).boxed();
            let is_singly = !clients.deletes_in_bulk;
            let is_gone = move |cause: &_| is_singly && is_missing(cause);
            let deletions = clients.usual.delete_stream(paths);
            deletions
                .filter(move |deletion| std::future::ready(!deletion.as_ref().is_err_and(is_gone)))
                .try_collect::<Vec<_>>()
        };
        let deleted = self.patience.begin(delete)();
        deleted.map(drop).map_err(|cause| match refusal(&cause) {
            Some(reason) if self.clients.deletes_in_bulk => self.refused(format!(
                "cannot be deleted from: {reason} (for a provider without bulk delete, set AWS_DISABLE_BULK_DELETE=true)"
            )),
            _ => self.failed("delete from", "", &cause),
        })
    }
}

/// An object, and the ETag that changes with it.
#[derive(PartialEq, Eq)]
struct Tagged {
    tag: Option<String>,
    bytes: Vec<u8>,
}

fn names<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Vec<String> {
    paths.into_iter().filter_map(Path::filename).map(str::to_owned).collect()
}

/// A range past the end is an error like any other, so this asks the size, and then gives no bytes.
async fn get_range(
    clients: Arc<Clients>,
    path: Path,
    range: Range<u64>,
) -> object_store::Result<impl AsRef<[u8]>> {
    match clients.usual.get_range(&path, range.clone()).await {
        Err(_) if clients.usual.head(&path).await?.size < range.end => Ok(Default::default()),
        result => result,
    }
}

/// An object goes in one request, which is simple to repeat, leaves no parts behind and has no rules
/// about their sizes. No run is larger than a thread's workspace.
struct S3Upload {
    prefix: Prefix,
    name: String,
    gathered: PutPayloadMut,
}

impl Upload for S3Upload {
    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.gathered.extend_from_slice(bytes);
        Ok(())
    }

    fn send(self: Box<Self>) -> Result<Sending> {
        let Self { prefix, name, gathered } = *self;
        let put = prefix.begin_put(&name, gathered.freeze(), PutMode::Overwrite);
        Ok(Sending::Awaited(Box::new(move || {
            put().map(drop).map_err(|cause| prefix.failed("write", &name, &cause))
        })))
    }
}
