//! The folder of an exported site. It lists the files that an export wrote, and no others are touched.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::Write;
use std::path::{Component, Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use hiptrix_archive::is_archive;
use hiptrix_platform::canonicalize;
use hiptrix_site::{Catalogue, DAYS_FILE, File, MISSING_PAGE};
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use crate::draft_file::{self, folder_of, remove_abandoned};
use crate::error::{Error, bad_input, failure};

const INVENTORY: &str = ".hiptrix-site.json";
const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
struct Inventory {
    version: u32,
    #[serde(default)]
    files: BTreeSet<String>,
    /// The assets of the version before, which a page in some cache may still name.
    #[serde(default)]
    superseded: BTreeSet<String>,
}

pub struct SiteFolder {
    path: PathBuf,
    old: Inventory,
}

pub fn refusal(path: &Path, reason: impl Display) -> Error {
    bad_input(format!("cannot export a site to {}: {reason}", path.display()))
}

/// Finds the exported site that a file at this path would be a part of.
pub fn site_around(path: &Path) -> Option<PathBuf> {
    let whole = canonicalize(path).or_else(|_| canonicalize(folder_of(path))).ok()?;
    whole.ancestors().find(|folder| folder.join(INVENTORY).exists()).map(Path::to_owned)
}

/// Refuses an archive that `git add --all` would put in the repository that holds the site. One that is
/// in it already was put there on purpose.
pub fn refuse_to_stage(archive: &Path, site: &Path) -> Result<(), Error> {
    let list_untracked = || {
        let nearest =
            std::path::absolute(site).ok()?.ancestors().find(|folder| folder.is_dir())?.to_owned();
        let listing = ["--literal-pathspecs", "ls-files", "--others", "--exclude-standard", "--"];
        let archive = canonicalize(archive).ok()?;
        Command::new("git").current_dir(nearest).args(listing).arg(archive).output().ok()
    };
    if list_untracked().is_some_and(|listing| !listing.stdout.is_empty()) {
        let reason = format!(
            "its git repository would also take the archive {}, whose secret gives away every day ahead; \
             list the archive in .gitignore, or `git add` it if the repository is private",
            archive.display()
        );
        return Err(refusal(site, reason));
    }
    Ok(())
}

impl SiteFolder {
    /// Takes a new folder, an earlier export, or one with only hidden files, such as `.git`.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let old = if path.join(INVENTORY).exists() {
            read_inventory(&path.join(INVENTORY)).map_err(|cause| refusal(path, cause))?
        } else {
            if let Some(name) = first_visible_file(path).map_err(|cause| refusal(path, cause))? {
                let reason =
                    format!("it holds {name}, which no export wrote; give a new or empty folder");
                return Err(refusal(path, reason));
            }
            Inventory::default()
        };
        if let Some(archive) = archive_in(path) {
            let reason = format!(
                "it holds the archive {}, whose secret gives away every day ahead; move the \
                 archive out of it, or give another folder",
                archive.display()
            );
            return Err(refusal(path, reason));
        }
        Ok(Self { path: path.to_owned(), old })
    }

    /// Gives the puzzles that the site holds, or `None` if that can no longer be told.
    pub fn catalogue(&self) -> Option<Catalogue> {
        // The front page is written after the list of days, so a first export that was cut short has neither.
        let is_a_site = self.old.files.contains(DAYS_FILE)
            && [DAYS_FILE, "index.html"].iter().any(|name| self.path.join(name).exists());
        if is_a_site {
            Catalogue::of_export(&self.path)
        } else {
            Some(Catalogue::of_list(Vec::new()))
        }
    }

    pub fn replace_with(self, files: &[File]) -> Result<(), Error> {
        let ours = &self.old.files | &self.old.superseded;
        // An owner may have written their own page for a missing address.
        let has_own_page = !ours.contains(MISSING_PAGE) && self.path.join(MISSING_PAGE).exists();
        let files = files.iter().filter(|file| !(has_own_page && file.path == MISSING_PAGE));
        let new: BTreeSet<String> = files.clone().map(|file| file.path.clone()).collect();
        if let Some(name) = new.difference(&ours).find(|name| self.path.join(name).exists()) {
            let reason = format!("{name} is in the way, and no export wrote it");
            return Err(refusal(&self.path, reason));
        }
        let mut superseded = &self.old.files - &new;
        superseded.retain(|name| name.starts_with("assets/"));
        if superseded.is_empty() {
            superseded = &self.old.superseded - &new;
        }
        let write_inventory = |files: BTreeSet<String>, superseded: BTreeSet<String>| {
            let inventory = Inventory { version: VERSION, files, superseded };
            self.write(INVENTORY, &serde_json::to_vec_pretty(&inventory)?)
        };
        // The files are listed before they are written, so they are still ours if this is cut short.
        write_inventory(&new | &ours, BTreeSet::new())
            .map_err(|cause| refusal(&self.path, cause))?;
        let folders = BTreeSet::from_iter(new.union(&ours).map(|name| folder_of(name.as_ref())));
        for folder in folders {
            remove_abandoned(&self.path.join(folder), is_draft);
        }
        let replace = || {
            files.clone().try_for_each(|file| self.write(&file.path, &file.content))?;
            ours.difference(&(&new | &superseded)).try_for_each(|name| self.remove(name))?;
            write_inventory(new, superseded)
        };
        replace()
            .map_err(|cause| failure(format!("cannot write to {}: {cause}", self.path.display())))
    }

    /// A file that is the same is left alone, so that an upload can skip it.
    fn write(&self, name: &str, content: &[u8]) -> io::Result<()> {
        let path = self.path.join(name);
        if fs::read(&path).is_ok_and(|old| old == content) {
            return Ok(());
        }
        fs::create_dir_all(folder_of(&path))?;
        draft_file::replace(&path, |file| file.write_all(content))
    }

    /// Also removes the folders that this leaves empty.
    fn remove(&self, name: &str) -> io::Result<()> {
        let path = self.path.join(name);
        if path.exists() {
            fs::remove_file(&path)?;
        }
        for folder in path.ancestors().skip(1).take_while(|folder| *folder != self.path) {
            if fs::remove_dir(folder).is_err() {
                break;
            }
        }
        Ok(())
    }
}

/// Version 0.2 named a draft `.tmp` and six random letters or digits.
fn is_draft(name: &str) -> bool {
    let is_random =
        |rest: &str| rest.len() == 6 && rest.bytes().all(|byte| byte.is_ascii_alphanumeric());
    draft_file::is_draft(name) || name.strip_prefix(".tmp").is_some_and(is_random)
}

/// It follows links, as a web server may. What it cannot read, no upload can either.
fn archive_in(folder: &Path) -> Option<PathBuf> {
    let mut entries = WalkDir::new(folder).follow_links(true).into_iter().flatten();
    let found = entries.find(|entry| entry.file_type().is_file() && is_archive(entry.path()));
    found.map(walkdir::DirEntry::into_path)
}

fn first_visible_file(folder: &Path) -> io::Result<Option<String>> {
    if !folder.exists() {
        return Ok(None);
    }
    let names =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
    let names: BTreeSet<String> = names.collect::<io::Result<_>>()?;
    Ok(names.into_iter().find(|name| !name.starts_with('.')))
}

fn read_inventory(path: &Path) -> Result<Inventory, String> {
    let damaged = |cause: &dyn Display| {
        format!("its {INVENTORY} is damaged ({cause}); export to a new folder")
    };
    let bytes = fs::read(path).map_err(|cause| damaged(&cause))?;
    let inventory: Inventory = serde_json::from_slice(&bytes).map_err(|cause| damaged(&cause))?;
    if inventory.version > VERSION {
        return Err("a newer Hiptrix wrote it: upgrade to use it".to_owned());
    }
    let leaves_the_folder = |name: &&String| {
        !Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
    };
    match inventory.files.union(&inventory.superseded).find(leaves_the_folder) {
        Some(name) => Err(damaged(&format!("{name} is outside it"))),
        None => Ok(inventory),
    }
}
