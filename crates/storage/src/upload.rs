//! Writing an object. It appears whole or not at all.

use std::fs::Permissions;
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use hiptrix_exec::Result;
use hiptrix_exec::store::{Sending, Upload};
use object_store::path::Path;
use object_store::{ObjectStoreExt, PutPayloadMut};
use tempfile::NamedTempFile;

use crate::{Folder, Location};

/// Small enough for the allocator to reuse, where larger pieces would be fresh pages each time.
const PIECE: usize = 64 << 10;

/// A file is written as it comes. S3 gets one request, which is simple to repeat, leaves no parts
/// behind and has no rules about their sizes; no run is larger than a thread's workspace.
pub(crate) fn start<'f>(
    folder: &'f Folder,
    name: &str,
    path: Path,
) -> Result<Box<dyn Upload + 'f>> {
    let name = name.to_owned();
    Ok(match folder.location() {
        Location::Directory(directory) => {
            let draft = draft_in(directory, &name).map_err(folder.failed("create", &name))?;
            Box::new(FileUpload { folder, path: directory.join(&name), name, draft })
        }
        Location::S3 { .. } => {
            let gathered = PutPayloadMut::new().with_block_size(PIECE);
            Box::new(S3Upload { folder, name, path, gathered })
        }
    })
}

/// Makes the file `NAME#…`, which other users' workers may read if the umask lets them.
fn draft_in(directory: &std::path::Path, name: &str) -> io::Result<NamedTempFile> {
    std::fs::create_dir_all(directory)?;
    let prefix = format!("{name}#");
    tempfile::Builder::new()
        .prefix(&prefix)
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(directory)
}

struct FileUpload<'f> {
    folder: &'f Folder,
    name: String,
    path: PathBuf,
    draft: NamedTempFile,
}

impl Upload for FileUpload<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.draft.as_file_mut().write_all(bytes).map_err(self.folder.failed("write", &self.name))
    }

    fn send(self: Box<Self>) -> Result<Sending> {
        let renamed = self.draft.persist(&self.path).map_err(|failure| failure.error);
        renamed.map(|_| Sending::Arrived).map_err(self.folder.failed("write", &self.name))
    }
}

struct S3Upload<'f> {
    folder: &'f Folder,
    name: String,
    path: Path,
    gathered: PutPayloadMut,
}

impl Upload for S3Upload<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.gathered.extend_from_slice(bytes);
        Ok(())
    }

    fn send(self: Box<Self>) -> Result<Sending> {
        let Self { folder, name, path, gathered } = *self;
        let payload = gathered.freeze();
        let objects = folder.backend.objects.clone();
        let put = folder.backend.begin(move || {
            let objects = objects.clone();
            let path = path.clone();
            let payload = payload.clone();
            async move { objects.put(&path, payload).await }
        });
        let folder = folder.clone();
        Ok(Sending::Awaited(Box::new(move || {
            put().map(drop).map_err(folder.failed("write", &name))
        })))
    }
}
