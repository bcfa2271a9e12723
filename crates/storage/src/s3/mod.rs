//! Objects on S3, through calls that block.

mod lease;
mod patience;
mod refusal;
mod settings;

use std::future::ready;
use std::io;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{FutureExt, StreamExt, TryStreamExt, stream};
use hiptrix_exec::store::{Request, Sending, Upload};
use hiptrix_exec::{Error, Result};
use object_store::path::Path;
use object_store::{ObjectStore, ObjectStoreExt, PutMode, PutPayload, PutPayloadMut, PutResult};

use crate::Location;
use crate::folder::Listing;
pub(crate) use lease::Lease;
use patience::{Begun, Try, passing};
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
    bucket: String,
    prefix: String,
    clients: Arc<Clients>,
    /// For how long after its first failure an operation is tried again.
    patience: Duration,
}

impl Prefix {
    /// The error completes a sentence about the store.
    pub fn connect(bucket: String, prefix: String) -> Result<Self, String> {
        let clients = Arc::new(settings::connect(&bucket)?);
        Ok(Self { bucket, prefix, clients, patience: Duration::from_secs(60) })
    }

    pub fn location(&self) -> Location {
        Location::S3 { bucket: self.bucket.clone(), prefix: self.prefix.clone() }
    }

    pub fn join(&self, name: &str) -> Self {
        let prefix = format!("{}/{name}", self.prefix).trim_matches('/').to_owned();
        Self { prefix, ..self.clone() }
    }

    pub fn impatient(&self) -> Self {
        Self { patience: Duration::from_secs(3), ..self.clone() }
    }

    fn path_of(&self, name: &str) -> Path {
        format!("{}/{name}", self.prefix).into()
    }

    fn refused(&self, reason: impl Into<String>) -> Error {
        Error::StoreRefused { path: self.location().into(), reason: reason.into() }
    }

    fn failed(&self, verb: &str, name: &str, cause: object_store::Error) -> Error {
        match refusal(&cause) {
            Some(reason) => self.refused(format!("cannot be used: {reason}")),
            None => {
                Error::io(format!("{verb} {}", self.join(name).location()), io::Error::other(cause))
            }
        }
    }

    /// Begins an operation on an object, or on the prefix itself if `name` is empty.
    fn begin<T: Send + 'static>(
        &self,
        name: &str,
        mut operation: impl FnMut(Arc<Clients>, Path) -> Try<T> + Send + 'static,
    ) -> Begun<T> {
        let (clients, path) = (self.clients.clone(), self.path_of(name));
        patience::begin(self.patience, move || operation(clients.clone(), path.clone()))
    }

    pub fn get(&self, name: &str) -> Result<Option<Tagged>> {
        let get = async |clients: Arc<Clients>, path| {
            let reply = clients.usual.get(&path).await?;
            Ok(Tagged { tag: reply.meta.e_tag.clone(), bytes: reply.bytes().await?.into() })
        };
        match self.begin(name, move |clients, path| get(clients, path).boxed())() {
            Err(cause) if is_missing(&cause) => Ok(None),
            found => found.map(Some).map_err(|cause| self.failed("read", name, cause)),
        }
    }

    fn begin_put(&self, name: &str, payload: PutPayload, mode: PutMode) -> Begun<PutResult> {
        let transfer = Duration::from_secs_f64(payload.content_length() as f64 / LEAST_UPLOAD_RATE);
        let first_time = self.clients.timeout + transfer;
        let mut time = first_time;
        self.begin(name, move |clients, path| {
            let (payload, mode) = (payload.clone(), mode.clone());
            let allowed = std::mem::replace(&mut time, first_time * UPLOAD_TIME_GROWTH);
            Box::pin(async move {
                let put = clients.for_uploads.put_opts(&path, payload, mode.into());
                let put = tokio::time::timeout(allowed, put).await;
                put.map_err(|_| passing(format!("an upload timed out after {allowed:.0?}")))?
            })
        })
    }

    pub fn request<'a>(&'a self, name: &'a str, range: Range<u64>) -> Request<'a> {
        let Range { start, end } = range;
        let read = self.begin(name, move |clients, path| {
            Box::pin(async move {
                match clients.usual.get_range(&path, start..end).await {
                    // A range past the end is an error like any other, so only the size can tell.
                    Err(_) if clients.usual.head(&path).await?.size < end => Ok(Default::default()),
                    result => result,
                }
            })
        });
        let mut arrival = Some(read);
        let mut bytes = None;
        Box::new(move |offset, buffer| {
            match arrival.take().map(|wait| wait()) {
                Some(Ok(arrived)) => bytes = Some(arrived),
                Some(Err(cause)) if is_missing(&cause) => {
                    return Err(Error::damaged(name, "it is missing"));
                }
                Some(Err(cause)) => return Err(self.failed("read", name, cause)),
                None => {}
            }
            let part = bytes.as_ref().and_then(|bytes| bytes.get(offset..offset + buffer.len()));
            buffer.copy_from_slice(part.ok_or_else(|| Error::damaged(name, "it is cut short"))?);
            Ok(())
        })
    }

    pub fn create(&self, name: &str) -> Box<dyn Upload> {
        let gathered = PutPayloadMut::new().with_block_size(PIECE);
        Box::new(S3Upload { prefix: self.clone(), name: name.to_owned(), gathered })
    }

    pub fn list(&self) -> Result<Listing> {
        let list = self.begin("", |clients, path| {
            Box::pin(async move { clients.usual.list_with_delimiter(Some(&path)).await })
        });
        let found = list().map_err(|cause| self.failed("list", "", cause))?;
        let name = |path: &Path| path.filename().map(str::to_owned);
        Ok(Listing {
            objects: found.objects.iter().filter_map(|object| name(&object.location)).collect(),
            folders: found.common_prefixes.iter().filter_map(name).collect(),
        })
    }

    /// S3 takes a thousand names in a request, and does not mind those that are gone.
    pub fn delete(&self, names: &[String]) -> Result<()> {
        let paths: Vec<Path> = names.iter().map(|name| self.path_of(name)).collect();
        let in_bulk = self.clients.deletes_in_bulk;
        let delete = self.begin("", move |clients, _| {
            let deletions =
                clients.usual.delete_stream(stream::iter(paths.clone()).map(Ok).boxed());
            let is_gone = move |cause: &_| !in_bulk && is_missing(cause);
            let deletions =
                deletions.filter(move |deletion| ready(!deletion.as_ref().is_err_and(is_gone)));
            deletions.try_collect::<Vec<_>>().boxed()
        });
        delete().map(drop).map_err(|cause| match refusal(&cause) {
            Some(reason) if in_bulk => self.refused(format!(
                "cannot be deleted from: {reason} (for a provider without bulk delete, set AWS_DISABLE_BULK_DELETE=true)"
            )),
            _ => self.failed("delete from", "", cause),
        })
    }
}

/// An object, and the ETag that changes with it.
#[derive(PartialEq, Eq)]
pub(crate) struct Tagged {
    tag: Option<String>,
    pub bytes: Vec<u8>,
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
        Ok(Box::new(move || put().map(drop).map_err(|cause| prefix.failed("write", &name, cause))))
    }
}
