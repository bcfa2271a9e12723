//! The folder of an exported site. It lists the files that an export wrote, and no others are touched.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use hiptrix_play::{Error, bad_input, failure};
use hiptrix_site::File;
use serde::{Deserialize, Serialize};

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

fn refusal(path: &Path, reason: impl Display) -> Error {
    bad_input(format!("cannot export a site to {}: {reason}", path.display()))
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
        Ok(Self { path: path.to_owned(), old })
    }

    pub fn replace_with(self, files: &[File]) -> Result<(), Error> {
        let ours = &self.old.files | &self.old.superseded;
        let new: BTreeSet<String> = files.iter().map(|file| file.path.clone()).collect();
        if let Some(name) = new.difference(&ours).find(|name| self.path.join(name).exists()) {
            return Err(refusal(
                &self.path,
                format!("{name} is in the way, and no export wrote it"),
            ));
        }
        let mut superseded = &self.old.files - &new;
        superseded.retain(|name| name.starts_with("assets/"));
        if superseded.is_empty() {
            superseded = &self.old.superseded - &new;
        }
        // Listed before they are written, the files are still ours if this is cut short.
        self.write_inventory(&new | &ours, BTreeSet::new())
            .map_err(|cause| refusal(&self.path, cause))?;
        let replace = || {
            files.iter().try_for_each(|file| self.write(&file.path, &file.content))?;
            ours.difference(&(&new | &superseded)).try_for_each(|name| self.remove(name))?;
            self.write_inventory(new, superseded)
        };
        replace()
            .map_err(|cause| failure(format!("cannot write to {}: {cause}", self.path.display())))
    }

    fn write_inventory(
        &self,
        files: BTreeSet<String>,
        superseded: BTreeSet<String>,
    ) -> io::Result<()> {
        let inventory = Inventory { version: VERSION, files, superseded };
        self.write(INVENTORY, &serde_json::to_vec_pretty(&inventory)?)
    }

    /// A file that is the same is left alone, so that an upload can skip it.
    fn write(&self, name: &str, content: &[u8]) -> io::Result<()> {
        let path = self.path.join(name);
        if fs::read(&path).is_ok_and(|old| old == content) {
            return Ok(());
        }
        let folder = path.parent().unwrap_or(&self.path);
        fs::create_dir_all(folder)?;
        let draft = tempfile::Builder::new()
            .permissions(PermissionsExt::from_mode(0o666))
            .tempfile_in(folder)?;
        fs::write(&draft, content)?;
        draft.persist(path).map(drop).map_err(|refused| refused.error)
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
