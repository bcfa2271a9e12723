//! A file's access is a list of users, which it inherits from its folder unless the list is *protected*.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, IoSlice, IoSliceMut};
use std::os::windows::fs::{FileExt, MetadataExt, OpenOptionsExt};
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::{Builder, TempDir};
use windows_permissions::constants::SeObjectType::SE_FILE_OBJECT;
use windows_permissions::constants::SecurityInformation as Part;
use windows_permissions::utilities::current_process_sid;
use windows_permissions::wrappers::{
    ConvertSecurityDescriptorToStringSecurityDescriptor, GetNamedSecurityInfo, SetNamedSecurityInfo,
};
use windows_permissions::{LocalBox, SecurityDescriptor};

use crate::Access;

const FILE_FLAG_BACKUP_SEMANTICS: u32 = 0x0200_0000;
const CREATE_NEW_PROCESS_GROUP: u32 = 0x0200;

/// Most files have their folder's list, and a shared drive may let nobody set another.
pub const ACCESS_BEFORE_COPYING: Access = Access::Usual;

/// Only this form of a path may be longer than 260 characters. Some virtual drives cannot give it.
fn long_form(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|_| std::path::absolute(path))
}

fn set_list(path: &Path, model: &SecurityDescriptor, protection: Part) -> io::Result<()> {
    let (parts, list) = (Part::Dacl | protection, model.dacl());
    SetNamedSecurityInfo(&long_form(path)?, SE_FILE_OBJECT, parts, None, None, list, None)
}

pub fn create_new(path: &Path, access: Access) -> io::Result<File> {
    // Nobody else can open it while it still has its folder's list.
    let unshared = File::options().write(true).create_new(true).share_mode(0).open(path)?;
    let guarded = if access == Access::Owner { make_private(path) } else { Ok(()) };
    drop(unshared);
    guarded.inspect_err(|_| drop(fs::remove_file(path)))?;
    File::options().read(true).write(true).open(path)
}

pub fn create_folder(path: &Path, access: Access) -> io::Result<()> {
    match fs::create_dir(path) {
        Ok(()) if access == Access::Owner => {
            make_private(path).inspect_err(|_| drop(fs::remove_dir(path)))
        }
        Err(_) if path.is_dir() => Ok(()),
        made => made,
    }
}

pub fn temporary_folder(prefix: &str) -> io::Result<TempDir> {
    let folder = Builder::new().prefix(prefix).tempdir()?;
    make_private(folder.path()).map(|()| folder)
}

pub fn make_private(path: &Path) -> io::Result<()> {
    let inheritance = if path.is_dir() { "OICI" } else { "" };
    let all_to_this_user = format!("D:(A;{inheritance};FA;;;{})", current_process_sid()?);
    let model: LocalBox<SecurityDescriptor> = all_to_this_user.parse()?;
    set_list(path, &model, Part::ProtectedDacl).map_err(|cause| {
        let advice = "choose a folder of your own on a local drive";
        io::Error::new(cause.kind(), format!("it cannot be made private ({cause}); {advice}"))
    })
}

pub fn close_to_others(path: &Path) -> io::Result<()> {
    make_private(path)
}

/// Whoever shares a store here has chosen its users in its list, which the folder inherits.
pub fn close_to_readers(_path: &Path) -> io::Result<()> {
    Ok(())
}

/// Gives a file's list, and the same as text.
fn list_of(path: &Path) -> io::Result<(LocalBox<SecurityDescriptor>, String)> {
    let list = GetNamedSecurityInfo(&long_form(path)?, SE_FILE_OBJECT, Part::Dacl)?;
    let text = ConvertSecurityDescriptorToStringSecurityDescriptor(&list, Part::Dacl)?;
    Ok((list, text.to_string_lossy().into_owned()))
}

pub fn copy_access(model: &Path, copy: &Path) -> io::Result<()> {
    let (model, text) = list_of(model)?;
    if text == list_of(copy)?.1 {
        return Ok(());
    }
    let is_protected = text.starts_with("D:P");
    set_list(copy, &model, if is_protected { Part::ProtectedDacl } else { Part::UnprotectedDacl })
}

/// SQLite would make the journal with its folder's list, but it takes over an empty file that is there.
pub fn guard_journal(database: &Path) -> io::Result<()> {
    let mut journal = crate::canonicalize(database)?.into_os_string();
    journal.push("-journal");
    match create_new(journal.as_ref(), ACCESS_BEFORE_COPYING) {
        Ok(_) => copy_access(database, journal.as_ref()),
        Err(cause) if cause.kind() == ErrorKind::AlreadyExists => Ok(()),
        Err(cause) => Err(cause),
    }
}

pub fn is_own(path: &Path) -> io::Result<bool> {
    let descriptor = GetNamedSecurityInfo(&long_form(path)?, SE_FILE_OBJECT, Part::Owner)?;
    Ok(descriptor.owner() == Some(&*current_process_sid()?))
}

pub fn stamp(file: &Metadata) -> Vec<u64> {
    vec![file.creation_time(), file.last_write_time(), file.len()]
}

/// NTFS can sync a folder, but other file systems refuse, and there is no other way to ask them.
pub fn sync_folder(path: &Path) -> io::Result<()> {
    let folder = File::options().write(true).custom_flags(FILE_FLAG_BACKUP_SEMANTICS).open(path);
    let _ = folder.and_then(|folder| folder.sync_all());
    Ok(())
}

pub fn read_at(file: &File, buffers: &mut [IoSliceMut], offset: u64) -> io::Result<usize> {
    buffers.first_mut().map_or(Ok(0), |first| file.seek_read(first, offset))
}

pub fn write_at(file: &File, buffers: &[IoSlice], offset: u64) -> io::Result<usize> {
    buffers.first().map_or(Ok(0), |first| file.seek_write(first, offset))
}

pub fn bypass_cache(_file: &File, _bypass: bool) {}

/// There is no such limit.
pub fn files_open_before<S>(_socket: &S) -> u64 {
    0
}

pub fn shield_from_interrupts(child: &mut Command) {
    child.creation_flags(CREATE_NEW_PROCESS_GROUP);
}
