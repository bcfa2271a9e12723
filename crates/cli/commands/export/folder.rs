//! The folder of an exported site. It lists the files that an export wrote, and no others are touched.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsStr;
use std::fmt::Display;
use std::io::Write;
use std::path::{Component, Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use hiptrix_archive::is_archive;
use hiptrix_platform::canonicalize;
use hiptrix_site::{Catalogue, DAYS_FILE, Export, File, Identity, MISSING_PAGE};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use crate::draft_file::{self, folder_of, remove_abandoned};
use crate::error::{Error, bad_input, failure};
use crate::progress::Tally;

const INVENTORY: &str = ".hiptrix-site.json";
const VERSION: u32 = 2;

#[derive(Default, Serialize, Deserialize)]
struct Inventory {
    version: u32,
    /// All the puzzles' files are of this edition. It is `None` while an export is under way.
    edition: Option<String>,
    #[serde(flatten)]
    identities: Identities,
    #[serde(default)]
    files: BTreeSet<String>,
    /// The assets of the version before, which a page in some cache may still name.
    #[serde(default)]
    superseded: BTreeSet<String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Identities {
    /// What this site's exports were given, where it differs from the archive's.
    pub own_identity: Identity,
    /// The archive's at the latest export, for one that has no archive.
    pub archive_identity: Identity,
}

pub struct SiteFolder {
    path: PathBuf,
    old: Inventory,
    /// Every file that is there now, by its path within the folder.
    present: HashSet<PathBuf>,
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
        let present = files_in(path);
        let whole_paths = present.par_iter().map(|name| path.join(name));
        if let Some(archive) = whole_paths.find_any(|file| is_archive(file)) {
            let reason = format!(
                "it holds the archive {}, whose secret gives away every day ahead; move the \
                 archive out of it, or give another folder",
                archive.display()
            );
            return Err(refusal(path, reason));
        }
        Ok(Self { path: path.to_owned(), old, present })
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

    pub fn identities(&self) -> Identities {
        match self.old.version {
            1 => Identities {
                own_identity: Identity::of_export(&self.path),
                ..Identities::default()
            },
            _ => self.old.identities.clone(),
        }
    }

    /// `before` has the puzzles that the site holds, whose files may not need making again. Gives the number of files.
    pub fn replace_with(
        self,
        export: &Export,
        before: &Catalogue,
        identities: &Identities,
    ) -> Result<usize, Error> {
        let ours = &self.old.files | &self.old.superseded;
        let mut stages = export.stages();
        // An owner may have written their own page for a missing address.
        if !ours.contains(MISSING_PAGE) && self.path.join(MISSING_PAGE).exists() {
            stages.iter_mut().for_each(|files| drop(files.remove(MISSING_PAGE)));
        }
        let new = BTreeSet::from_iter(stages.iter().flat_map(|files| files.keys().cloned()));
        if let Some(name) = new.difference(&ours).find(|name| self.path.join(name).exists()) {
            let reason = format!("{name} is in the way, and no export wrote it");
            return Err(refusal(&self.path, reason));
        }
        let mut superseded = &self.old.files - &new;
        superseded.retain(|name| name.starts_with("assets/"));
        if superseded.is_empty() {
            superseded = &self.old.superseded - &new;
        }
        let edition = Some(export.edition());
        let is_current = |name: &String, file: &File| {
            file.puzzle.is_some_and(|puzzle| before.has(puzzle))
                && self.present.contains(Path::new(name))
        };
        if self.old.edition == edition {
            stages.iter_mut().for_each(|files| files.retain(|name, file| !is_current(name, file)));
        }
        let write_inventory = |edition, files, superseded| {
            let identities = identities.clone();
            let inventory = Inventory { version: VERSION, edition, identities, files, superseded };
            self.write(INVENTORY, &serde_json::to_vec_pretty(&inventory)?)
        };
        // The files are listed before they are written, so they are still ours if this is cut short.
        write_inventory(None, &new | &ours, BTreeSet::new())
            .map_err(|cause| refusal(&self.path, cause))?;
        let drafts = self
            .present
            .iter()
            .filter(|path| path.file_name().and_then(OsStr::to_str).is_some_and(is_draft));
        let our_folders =
            BTreeSet::from_iter(new.union(&ours).map(|name| folder_of(name.as_ref())));
        for folder in
            drafts.map(|draft| folder_of(draft)).filter(|folder| our_folders.contains(folder))
        {
            remove_abandoned(&self.path.join(folder), is_draft);
        }
        let count = new.len();
        let tally =
            Tally::new("writing the site", stages.iter().map(|files| files.len()).sum(), "files");
        let write = |(name, file): (&String, &File)| {
            self.write(name, &(file.content)()).map(|()| tally.add_one())
        };
        let replace = || {
            stages.iter().try_for_each(|files| files.par_iter().try_for_each(write))?;
            let mut outdated = ours.difference(&new).filter(|&name| !superseded.contains(name));
            outdated.try_for_each(|name| self.remove(name))?;
            write_inventory(edition, new, superseded)
        };
        replace().map_err(|cause| {
            failure(format!("cannot write to {}: {cause}", self.path.display()))
        })?;
        Ok(count)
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
fn files_in(folder: &Path) -> HashSet<PathBuf> {
    let entries = WalkDir::new(folder).follow_links(true).into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.filter_map(|file| Some(file.path().strip_prefix(folder).ok()?.to_owned())).collect()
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
