//! Objects on S3, through calls that block.

mod patience;
mod settings;

use std::io;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use futures::{StreamExt, TryStreamExt};
use hiptrix_exec::store::{Request, Sending, Upload};
use hiptrix_exec::{Error, Result};
use object_store::path::Path;
use object_store::{ListResult, ObjectStore, ObjectStoreExt, PutPayloadMut};

use crate::Location;
use patience::{Patience, passing};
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

    fn failed(&self, verb: &str, name: &str, cause: impl ToString) -> Error {
        let action = format!("{verb} {}", self.location.join(name));
        Error::io(action, io::Error::other(cause.to_string()))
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
        let get = |clients: Arc<Clients>, path| async move {
            clients.usual.get(&path).await?.bytes().await
        };
        match self.begin(self.path_of(name), get)() {
            Ok(bytes) => Ok(Some(bytes.into())),
            Err(object_store::Error::NotFound { .. }) => Ok(None),
            Err(cause) => Err(self.failed("read", name, cause)),
        }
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
            Err(object_store::Error::NotFound { .. }) => Err(Error::damaged(name, "it is missing")),
            Err(cause) => Err(self.failed("read", name, cause)),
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
        self.begin(self.path.clone(), list)().map_err(|cause| self.failed("list", "", cause))
    }

    /// S3 takes a thousand names in a request, and does not mind those that are gone.
    pub fn delete(&self, names: &[String]) -> Result<()> {
        let paths: Vec<Path> = names.iter().map(|name| self.path_of(name)).collect();
        let clients = self.clients.clone();
        let delete = move || {
            let paths = futures::stream::iter(paths.clone()).map(Ok).boxed();
            let is_singly = !clients.deletes_in_bulk;
            let is_gone =
                move |cause: &_| is_singly && matches!(cause, object_store::Error::NotFound { .. });
            let deletions = clients.usual.delete_stream(paths);
            deletions
                .filter(move |deletion| std::future::ready(!deletion.as_ref().is_err_and(is_gone)))
                .try_collect::<Vec<_>>()
        };
        let advice = match self.clients.deletes_in_bulk {
            true => " (for a provider without bulk delete, set AWS_DISABLE_BULK_DELETE=true)",
            false => "",
        };
        let deleted = self.patience.begin(delete)();
        deleted
            .map(drop)
            .map_err(|cause| self.failed("delete from", "", format!("{cause}{advice}")))
    }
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
        let payload = gathered.freeze();
        let transfer = Duration::from_secs_f64(payload.content_length() as f64 / LEAST_UPLOAD_RATE);
        let first_time = prefix.clients.timeout + transfer;
        let mut time = first_time;
        let put = prefix.begin(prefix.path_of(&name), move |clients, path| {
            let payload = payload.clone();
            let allowed = std::mem::replace(&mut time, first_time * UPLOAD_TIME_GROWTH);
            async move {
                let put = tokio::time::timeout(allowed, clients.for_uploads.put(&path, payload));
                put.await
                    .map_err(|_| passing(format!("an upload timed out after {allowed:.0?}")))?
            }
        });
        Ok(Sending::Awaited(Box::new(move || {
            put().map(drop).map_err(|cause| prefix.failed("write", &name, cause))
        })))
    }
}
