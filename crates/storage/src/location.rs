use std::fmt;
use std::path::{Path, PathBuf};

use hiptrix_exec::{Error, Result};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Location {
    Directory(PathBuf),
    S3 { bucket: String, prefix: String },
}

impl Location {
    /// Reads a directory, or a URL of the form `s3://BUCKET/PREFIX`.
    pub fn new(written: impl AsRef<Path>) -> Result<Self> {
        let path = written.as_ref();
        let refused = |reason: String| Error::StoreRefused { path: path.to_owned(), reason };
        let directory = |path: &Path| {
            std::path::absolute(path)
                .map(Self::Directory)
                .map_err(|cause| refused(format!("is not a path: {cause}")))
        };
        match path.to_str().and_then(|text| text.split_once("://")) {
            None => directory(path),
            Some(("file", rest)) => directory(Path::new(rest)),
            Some(("s3", rest)) if !rest.is_empty() && !rest.starts_with('/') => {
                let (bucket, prefix) = rest.split_once('/').unwrap_or((rest, ""));
                Ok(Self::S3 {
                    bucket: bucket.to_owned(),
                    prefix: prefix.trim_matches('/').to_owned(),
                })
            }
            Some(_) => Err(refused("is neither a directory nor s3://BUCKET/PREFIX".to_owned())),
        }
    }
}

/// Gives what [`Location::new`] reads.
impl From<Location> for PathBuf {
    fn from(location: Location) -> Self {
        match location {
            Location::Directory(path) => path,
            Location::S3 { .. } => location.to_string().into(),
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Directory(path) => write!(f, "{}", path.display()),
            Self::S3 { bucket, prefix } => write!(f, "s3://{bucket}/{prefix}"),
        }
    }
}
