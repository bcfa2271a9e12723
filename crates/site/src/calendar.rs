//! The archive as the site sees it: kept filled, and with only its released days visible.

use hiptrix_archive::{Archive, Changes, GAMES, Settings};
use hiptrix_jobs::{Engine, Error, GameKind};
use jiff::civil::Date;
use jiff::{Timestamp, ToSpan};
use parking_lot::{Mutex, RwLock};

use std::path::Path;

use dashmap::DashMap;

use crate::reply::Resource;

type Clock = Box<dyn Fn() -> Timestamp + Send + Sync>;

pub struct Calendar {
    reader: Mutex<Archive>,
    /// Apart from the reader, as it is held while puzzles are made.
    writer: Mutex<Archive>,
    settings: RwLock<Settings>,
    clock: Clock,
    /// A released puzzle never changes, so its reply is made once.
    pub(crate) replies: DashMap<(GameKind, Date), Resource>,
}

impl Calendar {
    /// Creates the archive if need be, and makes sure that it has today's puzzles.
    pub fn open(path: &Path, changes: &Changes, clock: Clock) -> Result<Self, Error> {
        let (writer, reader) = (Archive::open_or_create(path)?, Archive::open(path)?);
        let today = writer.settings_after(changes, clock())?.today(clock());
        writer.publish(changes, (today, 1), &clock, &mut |request| {
            request.run(&Engine::default(), &())
        })?;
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
    pub fn tend(&self, days: u32) -> Result<(), Error> {
        let writer = self.writer.lock();
        *self.settings.write() = writer.settings()?;
        let today = self.today();
        if writer.between(today..=today.saturating_add((i64::from(days) - 1).days()))?.len()
            < GAMES.len() * days as usize
        {
            let engine = Engine { threads: 1, ..Engine::default() };
            let added = writer.publish(
                &Changes::default(),
                (today, days),
                &self.clock,
                &mut |request| request.run(&engine, &()),
            )?;
            tracing::info!(puzzles = added.len(), "filled the calendar");
        }
        Ok(())
    }

    pub(crate) fn today(&self) -> Date {
        self.settings.read().today((self.clock)())
    }

    /// It blocks.
    pub(crate) fn read<T>(
        &self,
        read: impl FnOnce(&Archive, Timestamp) -> Result<T, Error>,
    ) -> Result<T, Error> {
        read(&self.reader.lock(), (self.clock)())
    }
}
