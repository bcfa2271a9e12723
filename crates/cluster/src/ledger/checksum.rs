//! The SQL function `checksum(...)`.
//!
//! A value is summed with its kind and its place, so one that has strayed to another job, stage or task
//! is as plainly damaged as one that has changed. A query gives NULL for a value whose sum is wrong.

use std::hash::Hasher;

use rusqlite::functions::FunctionFlags;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, Result};
use twox_hash::XxHash3_64;

/// A job's spec, in a query on `jobs`.
pub(super) const SOUND_SPEC: &str = "iif(spec_checksum = checksum('spec', id, spec), spec, NULL)";

pub(super) fn define(database: &Connection) -> Result<()> {
    let flags = FunctionFlags::SQLITE_UTF8 | FunctionFlags::SQLITE_DETERMINISTIC;
    database.create_scalar_function("checksum", -1, flags, |arguments| {
        let mut hasher = XxHash3_64::new();
        let mut add = |kind: u8, bytes: &[u8]| {
            hasher.write(&[kind]);
            hasher.write(&(bytes.len() as u64).to_le_bytes());
            hasher.write(bytes);
        };
        for index in 0..arguments.len() {
            match arguments.get_raw(index) {
                ValueRef::Null => add(0, &[]),
                ValueRef::Integer(number) => add(1, &number.to_le_bytes()),
                ValueRef::Real(number) => add(2, &number.to_le_bytes()),
                ValueRef::Text(bytes) => add(3, bytes),
                ValueRef::Blob(bytes) => add(4, bytes),
            }
        }
        Ok(hasher.finish() as i64)
    })
}
