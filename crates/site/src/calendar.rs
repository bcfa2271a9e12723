//! The archive as the site sees it: kept filled, and with only its released days visible.

use std::path::Path;

use dashmap::DashMap;
use hiptrix_archive::{Archive, Changes, Daily, Generator, Settings};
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
        writer.change_settings(changes, clock())?;
        let calendar = Self {
            settings: reader.settings()?.into(),
            reader: reader.into(),
            writer: writer.into(),
            clock,
            replies: DashMap::new(),
        };
        calendar.tend(1, generate).map(|()| calendar)
    }

    /// Takes up any change that an editor has made to the settings, and fills so many days from
    /// today. A day that fails stops no other.
    pub fn tend(&self, days: u32, generate: Generator) -> Result<(), Error> {
        let writer = self.writer.lock();
        *self.settings.write() = writer.settings()?;
        let mut outcome = Ok(());
        for date in self.today().series(1.day()).take(days as usize) {
            let filled: Vec<DailyGame> =
                writer.between(date..=date)?.iter().map(Daily::game).collect();
            for &game in DailyGame::ALL.iter().filter(|game| !filled.contains(game)) {
                let filling = writer.fill(game, date, &self.clock, generate);
                outcome =
                    outcome.and(filling.inspect(|()| tracing::info!(%date, %game, "filled a day")));
            }
        }
        outcome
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
