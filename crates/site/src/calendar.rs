//! The archive as the site sees it: kept filled, and with only its released days visible.

use std::path::Path;

use dashmap::DashMap;
use hiptrix_archive::{Archive, Changes, Generator, Settings};
use hiptrix_play::{DailyGame, Error};
use jiff::civil::Date;
use jiff::{Timestamp, ToSpan};
use parking_lot::{Mutex, RwLock};

use crate::reply::Resource;

type Clock = Box<dyn Fn() -> Timestamp + Send + Sync>;

pub struct Calendar {
    reader: Mutex<Archive>,
    /// This is kept apart from the reader, as it is held while puzzles are made.
    writer: Mutex<Archive>,
    settings: RwLock<Settings>,
    clock: Clock,
    /// A released puzzle never changes, so its reply is made once.
    pub(crate) replies: DashMap<(DailyGame, Date), Resource>,
}

impl Calendar {
    /// Creates the archive if need be, and makes sure that it has today's puzzles.
    pub fn open(
        path: &Path,
        changes: &Changes,
        clock: Clock,
        generate: Generator,
    ) -> Result<Self, Error> {
        let writer = Archive::open_or_create(path)?;
        let reader = Archive::open(path)?;
        let today = writer.settings_after(changes, clock())?.today(clock());
        writer.publish(changes, (today, 1), &clock, generate)?;
        let settings = RwLock::new(reader.settings()?);
        Ok(Self {
            reader: reader.into(),
            writer: writer.into(),
            settings,
            clock,
            replies: DashMap::new(),
        })
    }

    /// Takes up any change that an editor has made to the settings, and fills so many days from today.
    pub fn tend(&self, days: u32, generate: Generator) -> Result<(), Error> {
        let writer = self.writer.lock();
        *self.settings.write() = writer.settings()?;
        let today = self.today();
        let last = today.saturating_add((i64::from(days) - 1).days());
        if writer.between(today..=last)?.len() < DailyGame::ALL.len() * days as usize {
            let added =
                writer.publish(&Changes::default(), (today, days), &self.clock, generate)?;
            tracing::info!(puzzles = added.len(), "filled the calendar");
        }
        Ok(())
    }

    pub(crate) fn today(&self) -> Date {
        self.settings.read().today((self.clock)())
    }

    /// Reads the archive as it is now. The call blocks, so a handler makes it in a pool.
    pub(crate) fn read<T>(
        &self,
        read: impl FnOnce(&Archive, Timestamp) -> Result<T, Error>,
    ) -> Result<T, Error> {
        read(&self.reader.lock(), (self.clock)())
    }
}
