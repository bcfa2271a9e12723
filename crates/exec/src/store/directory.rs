//! A store that survives its process: one file per object.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use super::{Sending, Store, Upload};
use crate::{Error, Result};

const SUFFIX: &str = ".hiptrix";

pub struct Directory {
    path: PathBuf,
}

impl Directory {
    /// `path` must exist.
    pub fn new(path: &Path) -> Self {
        Self { path: path.to_owned() }
    }

    fn file(&self, name: &str) -> PathBuf {
        self.path.join(format!("{name}{SUFFIX}"))
    }
}

fn failed(verb: &str, path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::io(format!("{verb} {}", path.display()), cause)
}

/// Does what [`Store::read`] does, for the object `name` that is the file at `path`.
pub fn read_file(path: &Path, name: &str, offset: u64, buffer: &mut [u8]) -> Result<()> {
    let read = File::open(path).and_then(|file| file.read_exact_at(buffer, offset));
    read.map_err(|cause| match cause.kind() {
        ErrorKind::NotFound => Error::damaged(name, "it is missing"),
        ErrorKind::UnexpectedEof => Error::damaged(name, "it is cut short"),
        _ => failed("read", path)(cause),
    })
}

impl Store for Directory {
    fn create(&self, name: &str) -> Result<Box<dyn Upload + '_>> {
        let path = self.file(name);
        let file = File::create(&path).map_err(failed("create", &path))?;
        Ok(Box::new(FileUpload { file: BufWriter::with_capacity(128 << 10, file), path }))
    }

    fn read(&self, name: &str, offset: u64, buffer: &mut [u8]) -> Result<()> {
        read_file(&self.file(name), name, offset, buffer)
    }

    fn list(&self) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for entry in fs::read_dir(&self.path).map_err(failed("list", &self.path))? {
            let file = entry.map_err(failed("list", &self.path))?.file_name();
            names.extend(
                file.to_str().and_then(|file| file.strip_suffix(SUFFIX)).map(str::to_owned),
            );
        }
        Ok(names)
    }

    fn delete(&self, name: &str) -> Result<()> {
        let path = self.file(name);
        match fs::remove_file(&path) {
            Err(cause) if cause.kind() != ErrorKind::NotFound => {
                Err(failed("delete", &path)(cause))
            }
            _ => Ok(()),
        }
    }

    fn disk_space(&self) -> Option<u64> {
        super::free_space(&self.path)
    }

    fn efficient_read(&self) -> usize {
        64 << 10
    }
}

/// Written in place: nothing refers to an object until its task has finished.
struct FileUpload {
    file: BufWriter<File>,
    path: PathBuf,
}

impl Upload for FileUpload {
    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).map_err(failed("write", &self.path))
    }

    fn send(mut self: Box<Self>) -> Result<Sending> {
        let synced = self.file.flush().and_then(|()| self.file.get_ref().sync_data());
        synced.map(|()| Sending::Arrived).map_err(failed("write", &self.path))
    }
}
