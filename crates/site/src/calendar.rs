//! The archive as a server sees it: kept filled, and read from memory, so that no visitor waits for a lock.

use std::path::Path;
use std::sync::Arc;

use hiptrix_archive::{Archive, Changes, Daily, Generator};
use hiptrix_play::{DailyGame, Error};
use jiff::{Timestamp, ToSpan};
use parking_lot::{Mutex, RwLock};

use crate::Catalogue;

type Clock = Box<dyn Fn() -> Timestamp + Send + Sync>;

pub struct Calendar {
    reader: Mutex<Reader>,
    /// This is kept apart from the reader, as it is held while puzzles are made.
    writer: Mutex<Archive>,
    catalogue: RwLock<Arc<Catalogue>>,
    clock: Clock,
}

struct Reader {
    archive: Archive,
    /// The catalogue was read at this revision of the archive.
    revision: i64,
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
        writer.change_settings(changes, clock())?;
        if writer.is_read_only() {
            tracing::warn!("the archive is read-only, so no further day will be filled");
        }
        fill(&writer, 1, &clock, generate)?;
        let archive = Archive::open(path)?;
        let revision = archive.revision()?;
        let catalogue = Arc::new(Catalogue::of_archive(&archive)?).into();
        archive.stop_waiting_for_locks()?;
        let reader = Reader { archive, revision }.into();
        Ok(Self { reader, writer: writer.into(), catalogue, clock })
    }

    /// Fills so many days from today, by the settings as they now are.
    pub fn tend(&self, days: u32, generate: Generator) -> Result<(), Error> {
        let filling = fill(&self.writer.lock(), days, &self.clock, generate);
        filling.and(self.refresh(&mut self.reader.lock()))
    }

    /// Gives the archive as it is now, or as it last could be read, and the time.
    pub(crate) fn look(&self) -> (Arc<Catalogue>, Timestamp) {
        if let Some(mut reader) = self.reader.try_lock() {
            // A fault that lasts is reported by `tend`.
            let _ = self.refresh(&mut reader);
        }
        (self.catalogue.read().clone(), (self.clock)())
    }

    fn refresh(&self, reader: &mut Reader) -> Result<(), Error> {
        let revision = reader.archive.revision()?;
        if revision != reader.revision {
            let catalogue = Catalogue::of_archive(&reader.archive)?;
            *self.catalogue.write() = catalogue.into();
            reader.revision = revision;
        }
        Ok(())
    }
}

/// A day that fails stops no other.
fn fill(archive: &Archive, days: u32, clock: &Clock, generate: Generator) -> Result<(), Error> {
    if archive.is_read_only() {
        return Ok(());
    }
    let mut outcome = Ok(());
    for date in archive.today(clock())?.series(1.day()).take(days as usize) {
        let filled: Vec<DailyGame> =
            archive.between(date..=date)?.iter().map(Daily::game).collect();
        for &game in DailyGame::ALL.iter().filter(|game| !filled.contains(game)) {
            let filling = archive.fill(game, date, clock, generate);
            outcome =
                outcome.and(filling.inspect(|()| tracing::info!(%date, %game, "filled a day")));
        }
    }
    outcome
}
