//! A store that survives its process: one file per object.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::{Store, Upload};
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

impl Store for Directory {
    fn create(&self, name: &str) -> Result<Box<dyn Upload + '_>> {
        let path = self.file(name);
        let file = File::create(&path).map_err(failed("create", &path))?;
        Ok(Box::new(FileUpload { file: BufWriter::with_capacity(256 << 10, file), path }))
    }

    fn read(&self, name: &str, offset: u64, buffer: &mut [u8]) -> Result<()> {
        let path = self.file(name);
        let read = File::open(&path).and_then(|mut file| {
            file.seek(SeekFrom::Start(offset))?;
            file.read_exact(buffer)
        });
        read.map_err(|cause| match cause.kind() {
            ErrorKind::NotFound => Error::damaged(name, "it is missing"),
            ErrorKind::UnexpectedEof => Error::damaged(name, "it is cut short"),
            _ => failed("read", &path)(cause),
        })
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

    fn finish(mut self: Box<Self>) -> Result<()> {
        let synced = self.file.flush().and_then(|()| self.file.get_ref().sync_data());
        synced.map_err(failed("write", &self.path))
    }
}
