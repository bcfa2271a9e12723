//! A file that appears whole or not at all.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf, is_separator};

use hiptrix_platform::canonicalize;

use crate::draft_file::{self, folder_of, is_draft, remove_abandoned};
use crate::error::{Error, bad_input, failure};

const SQLITE: &[u8; 15] = b"SQLite format 3";

/// It has no name until it is finished, so that a kill during the work leaves nothing behind.
pub struct OutFile {
    path: PathBuf,
    draft: File,
}

impl OutFile {
    /// Call it before the work, so that a wrong path wastes none.
    pub fn create(path: &Path) -> Result<Self, Error> {
        Self::create_another(path).inspect(|file| remove_abandoned(folder_of(&file.path), is_draft))
    }

    /// Does the same in a folder that has just been cleared of abandoned drafts.
    pub fn create_another(path: &Path) -> Result<Self, Error> {
        let refuse = |cause: &dyn std::fmt::Display| {
            bad_input(format!("cannot write {}: {cause}", path.display()))
        };
        let names_a_folder =
            path.file_name().is_none() || path.to_string_lossy().ends_with(is_separator);
        if names_a_folder || path.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(refuse(&"it is not a file"));
        }
        let mut start = [0; SQLITE.len()];
        if File::open(path).and_then(|mut old| old.read_exact(&mut start)).is_ok()
            && start == *SQLITE
        {
            return Err(refuse(&"it is an archive or some other database"));
        }
        let path = canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if !folder_of(&path).is_dir() {
            return Err(refuse(&format!("there is no folder {}", folder_of(&path).display())));
        }
        let draft =
            tempfile::tempfile_in(folder_of(&path)).map_err(|cause| refuse(&cause.kind()))?;
        Ok(Self { path, draft })
    }

    pub fn writer(&mut self) -> &mut dyn Write {
        &mut self.draft
    }

    /// Writes `rest`, and replaces whatever was at the path.
    pub fn finish(mut self, rest: &[u8]) -> Result<(), Error> {
        let replacing = draft_file::replace(&self.path, |file| {
            self.draft.rewind()?;
            io::copy(&mut self.draft, file)?;
            file.write_all(rest)?;
            file.sync_all()
        });
        replacing.map_err(|cause| {
            // That is all that Windows says of a file that is open.
            let is_denied = cause.kind() == io::ErrorKind::PermissionDenied;
            let advice = if is_denied { "; if another program has it open, close it" } else { "" };
            failure(format!("cannot write {}: {cause}{advice}", self.path.display()))
        })
    }
}

/// Refuses to let one file be written over another that the same command uses.
pub fn check_all_differ(paths: impl IntoIterator<Item: AsRef<Path>>) -> Result<(), Error> {
    let mut seen = HashSet::new();
    for path in paths {
        let path = path.as_ref();
        let in_its_folder = || Some(canonicalize(folder_of(path)).ok()?.join(path.file_name()?));
        let whole = canonicalize(path).ok().or_else(in_its_folder).unwrap_or_else(|| path.into());
        // Windows and macOS take names that differ only in case for one.
        if !seen.insert(whole.to_string_lossy().to_lowercase()) {
            return Err(bad_input(format!(
                "{} is named twice, and would be written over",
                path.display()
            )));
        }
    }
    Ok(())
}
