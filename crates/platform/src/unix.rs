use std::fs::{self, DirBuilder, File, Metadata, Permissions};
use std::io::{self, IoSlice, IoSliceMut};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use rustix::io::{preadv, pwritev, retry_on_intr};
use tempfile::{Builder, TempDir};

use crate::Access;

/// What a new file is made with, if [`copy_access`] comes next.
pub const ACCESS_BEFORE_COPYING: Access = Access::Owner;

fn folder_mode(access: Access) -> u32 {
    match access {
        Access::Owner => 0o700,
        Access::Group => 0o770,
        Access::Usual => 0o777,
    }
}

fn file_mode(access: Access) -> u32 {
    folder_mode(access) & 0o666
}

fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(mode))
}

/// Makes a file that must not exist yet, and opens it to read and write.
pub fn create_new(path: &Path, access: Access) -> io::Result<File> {
    File::options().read(true).write(true).create_new(true).mode(file_mode(access)).open(path)
}

/// Makes a folder, unless it is there. The one above it must exist.
pub fn create_folder(path: &Path, access: Access) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(folder_mode(access)).create(path)
}

/// Makes a temporary folder that is its owner's alone.
pub fn temporary_folder(prefix: &str) -> io::Result<TempDir> {
    let private = Permissions::from_mode(folder_mode(Access::Owner));
    Builder::new().prefix(prefix).permissions(private).tempdir()
}

/// Leaves a file or a folder to its owner alone.
pub fn make_private(path: &Path) -> io::Result<()> {
    set_mode(path, if path.is_dir() { folder_mode } else { file_mode }(Access::Owner))
}

/// Leaves it to its owner and its group.
pub fn close_to_others(path: &Path) -> io::Result<()> {
    set_mode(path, path.metadata()?.mode() & !0o007)
}

/// Leaves a folder to those who work in it: its owner, and its group if that may write there.
pub fn close_to_readers(path: &Path) -> io::Result<()> {
    let mode = path.metadata()?.mode();
    let closed = if mode & 0o020 == 0 { mode & !0o077 } else { mode & !0o007 };
    if closed == mode { Ok(()) } else { set_mode(path, closed) }
}

/// Opens a file of this user's to those who may use the `model`, and to nobody else.
pub fn copy_access(model: &Path, copy: &Path) -> io::Result<()> {
    let model = model.metadata()?;
    // The group's rights must not pass to another group.
    let keeps_group = chown(copy, None, Some(model.gid())).is_ok();
    set_mode(copy, model.mode() & if keeps_group { 0o777 } else { 0o707 })
}

/// Sees that the journal of a transaction, which has begun but not yet written, will be as private as
/// its database. Here SQLite does that itself.
pub fn guard_journal(_database: &Path) -> io::Result<()> {
    Ok(())
}

pub fn is_own(path: &Path) -> io::Result<bool> {
    Ok(path.metadata()?.uid() == rustix::process::geteuid().as_raw())
}

/// Gives numbers that change when a file is written to or replaced.
pub fn stamp(file: &Metadata) -> Vec<u64> {
    vec![file.dev(), file.ino(), file.len(), file.ctime() as u64, file.ctime_nsec() as u64]
}

/// Puts the names in a folder on the disk.
pub fn sync_folder(path: &Path) -> io::Result<()> {
    File::open(path)?.sync_all()
}

/// Fills some of the buffers, and gives the number of bytes. Several threads may do so at once.
pub fn read_at(file: &File, buffers: &mut [IoSliceMut], offset: u64) -> io::Result<usize> {
    Ok(retry_on_intr(|| preadv(file, buffers, offset))?)
}

pub fn write_at(file: &File, buffers: &[IoSlice], offset: u64) -> io::Result<usize> {
    Ok(retry_on_intr(|| pwritev(file, buffers, offset))?)
}

/// Turns the page cache off or on for an open file. Where the system cannot, all works as well through it.
pub fn bypass_cache(_file: &File, _bypass: bool) {
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{OFlags, fcntl_setfl};
        let _ = fcntl_setfl(_file, if _bypass { OFlags::DIRECT } else { OFlags::empty() });
    }
}

/// Says how many files counted against the limit when a socket was opened.
pub fn files_open_before(socket: &impl AsRawFd) -> u64 {
    // The system gives out the lowest free descriptor.
    socket.as_raw_fd() as u64
}

/// Keeps the terminal's Ctrl-C from reaching a child.
pub fn shield_from_interrupts(child: &mut Command) {
    child.process_group(0);
}
