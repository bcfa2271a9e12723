//! Writing an object. It appears whole or not at all.

use hiptrix_exec::Result;
use hiptrix_exec::store::Upload;
use object_store::path::Path;
use object_store::{MultipartUpload, ObjectStoreExt, PutPayload, PutPayloadMut};

use crate::{Folder, Location};

const PIECE: usize = 64 << 10;
/// Stays in cache between being gathered and being written.
const PART: usize = 256 << 10;

/// A file is written in parts as it comes. S3 gets one request, which is simple to repeat, leaves
/// no parts behind and has no rules about their sizes; no run is larger than a thread's workspace.
pub(crate) fn start<'f>(
    folder: &'f Folder,
    name: &str,
    path: Path,
) -> Result<Box<dyn Upload + 'f>> {
    let backend = &folder.backend;
    let parts = match folder.location() {
        Location::Directory(_) => Some(
            backend
                .wait(backend.objects.put_multipart(&path))
                .map_err(folder.failed("create", name))?,
        ),
        Location::S3 { .. } => None,
    };
    Ok(Box::new(Object { folder, name: name.to_owned(), path, parts, gathered: empty() }))
}

fn empty() -> PutPayloadMut {
    PutPayloadMut::new().with_block_size(PIECE)
}

struct Object<'f> {
    folder: &'f Folder,
    name: String,
    path: Path,
    parts: Option<Box<dyn MultipartUpload>>,
    gathered: PutPayloadMut,
}

impl Upload for Object<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.gathered.extend_from_slice(bytes);
        match &mut self.parts {
            Some(parts) if self.gathered.content_length() >= PART => {
                let part = std::mem::replace(&mut self.gathered, empty()).freeze();
                self.folder
                    .backend
                    .wait(parts.put_part(part))
                    .map_err(self.folder.failed("write", &self.name))
            }
            _ => Ok(()),
        }
    }

    fn finish(self: Box<Self>) -> Result<()> {
        let (backend, rest): (_, PutPayload) = (&self.folder.backend, self.gathered.freeze());
        let written = match self.parts {
            Some(mut parts) => backend.wait(async {
                parts.put_part(rest).await?;
                parts.complete().await
            }),
            None => backend.call(async || backend.objects.put(&self.path, rest.clone()).await),
        };
        written.map(drop).map_err(self.folder.failed("write", &self.name))
    }
}
