//! The archive as a server sees it: kept filled, and read from memory, so that no visitor waits for a lock.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hiptrix_archive::{Archive, Contents, Error, Generator, Recipe, Shortage, Watcher};
use hiptrix_play::GameKind;
use jiff::{Timestamp, ToSpan};
use parking_lot::{Mutex, RwLock};

use crate::Catalogue;

type Clock = Box<dyn Fn() -> Timestamp + Send + Sync>;

pub struct Calendar {
    path: PathBuf,
    watcher: Mutex<Watcher>,
    /// This is the archive as it last could be read.
    catalogue: RwLock<Arc<Catalogue>>,
    is_sound: AtomicBool,
    clock: Clock,
    /// This is told of each day that gets another sort of puzzle than the settings ask for.
    on_stand_in: fn(Shortage, Recipe),
}

impl Calendar {
    pub fn open(
        path: &Path,
        clock: Clock,
        on_stand_in: fn(Shortage, Recipe),
    ) -> Result<Self, Error> {
        Ok(Self {
            path: path.to_owned(),
            watcher: Watcher::new(path).into(),
            catalogue: Arc::new(Catalogue::from(Contents::of_file(path)?)).into(),
            is_sound: true.into(),
            clock,
            on_stand_in,
        })
    }

    /// Fills so many days from today, by the settings as they now are.
    pub fn tend(&self, days: u32, generate: Generator) -> Result<(), Error> {
        self.refresh(&mut self.watcher.lock())?;
        let filling = if self.is_sound() { self.fill(days, generate) } else { Ok(()) };
        let mut watcher = self.watcher.lock();
        if filling.is_err() || !self.is_sound() {
            // A fault can come or go with no sign on the file, so the file is read afresh.
            *watcher = Watcher::new(&self.path);
        }
        self.refresh(&mut watcher).and(filling)
    }

    /// Gives the archive as it is now, or as it last could be read, and the time.
    pub(crate) fn look(&self) -> (Arc<Catalogue>, Timestamp) {
        if let Some(mut watcher) = self.watcher.try_lock() {
            // The visitor gets the last sound copy, and the next `tend` reports the fault.
            let _ = self.refresh(&mut watcher);
        }
        (self.catalogue.read().clone(), (self.clock)())
    }

    /// Whether the archive could be read at the last look.
    pub(crate) fn is_sound(&self) -> bool {
        self.is_sound.load(Ordering::Relaxed)
    }

    fn refresh(&self, watcher: &mut Watcher) -> Result<(), Error> {
        let Some(news) = watcher.news().transpose() else { return Ok(()) };
        self.is_sound.store(news.is_ok(), Ordering::Relaxed);
        *self.catalogue.write() = Arc::new(news?.into());
        Ok(())
    }

    /// A day that fails stops no other.
    fn fill(&self, days: u32, generate: Generator) -> Result<(), Error> {
        let (catalogue, now) = self.look();
        let mut outcome = Ok(());
        for date in catalogue.settings.today(now).series(1.day()).take(days as usize) {
            for &game in GameKind::DAILY {
                if catalogue.on(game, Some(date)).next().is_some() {
                    continue;
                }
                // It is opened afresh, as a restore may have put another file in its place.
                let archive = Archive::open(&self.path)?;
                if archive.is_read_only() {
                    return outcome;
                }
                let filling = archive.fill(game, date, &self.clock, generate);
                outcome = outcome.and(filling.map(|stand_in| {
                    stand_in.inspect(|&(shortage, recipe)| (self.on_stand_in)(shortage, recipe));
                    tracing::info!(%date, %game, "filled a day");
                }));
            }
        }
        outcome
    }
}
