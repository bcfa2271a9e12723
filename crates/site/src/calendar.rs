//! The archive as a server sees it: kept filled, and read from memory, so that no visitor waits for a lock.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hiptrix_archive::{Archive, Changes, Contents, Error, Generator, Recipe, Shortage, Watcher};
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
    /// This says why the file that is now at the path cannot be read.
    fault: RwLock<Option<Error>>,
    clock: Clock,
    /// This is told of each day that gets another sort of puzzle than the settings ask for.
    on_stand_in: fn(Shortage, Recipe),
}

impl Calendar {
    /// Makes sure that the archive has today's puzzles.
    pub fn open(
        path: &Path,
        changes: &Changes,
        clock: Clock,
        generate: Generator,
        on_stand_in: fn(Shortage, Recipe),
    ) -> Result<Self, Error> {
        let archive = Archive::open(path)?;
        archive.change_settings(changes, clock())?;
        if archive.is_read_only() {
            tracing::warn!("the archive is read-only, so no further day will be filled");
        }
        let calendar = Self {
            path: path.to_owned(),
            watcher: Watcher::new(path).into(),
            catalogue: Arc::new(Catalogue::from(archive.read()?)).into(),
            fault: None.into(),
            clock,
            on_stand_in,
        };
        calendar.tend(1, generate).map(|()| calendar)
    }

    /// Fills so many days from today, by the settings as they now are.
    pub fn tend(&self, days: u32, generate: Generator) -> Result<(), Error> {
        self.refresh(&mut self.watcher.lock());
        let filling = if self.is_sound() {
            self.fill(days, generate)
        } else {
            Contents::of_file(&self.path).map(drop)
        };
        let mut watcher = self.watcher.lock();
        if filling.is_err() || !self.is_sound() {
            // A fault can come or go with no sign on the file, so it is read afresh.
            *watcher = Watcher::new(&self.path);
        }
        self.refresh(&mut watcher);
        filling
    }

    /// Gives the archive as it is now, or as it last could be read, and the time.
    pub(crate) fn look(&self) -> (Arc<Catalogue>, Timestamp) {
        if let Some(mut watcher) = self.watcher.try_lock() {
            self.refresh(&mut watcher);
        }
        (self.catalogue.read().clone(), (self.clock)())
    }

    /// Whether the archive could be read at the last look.
    pub(crate) fn is_sound(&self) -> bool {
        self.fault.read().is_none()
    }

    fn refresh(&self, watcher: &mut Watcher) {
        match watcher.news() {
            Ok(None) => {}
            Ok(Some(contents)) => {
                *self.catalogue.write() = Arc::new(contents.into());
                *self.fault.write() = None;
            }
            Err(cause) => *self.fault.write() = Some(cause),
        }
    }

    /// A day that fails stops no other.
    fn fill(&self, days: u32, generate: Generator) -> Result<(), Error> {
        // It is opened each time, as another file may have taken its place.
        let archive = Archive::open(&self.path)?;
        if archive.is_read_only() {
            return Ok(());
        }
        let (catalogue, now) = self.look();
        let mut outcome = Ok(());
        for date in catalogue.settings.today(now).series(1.day()).take(days as usize) {
            for &game in GameKind::DAILY {
                if catalogue.on(game, Some(date)).next().is_none() {
                    let filling = archive.fill(game, date, &self.clock, generate);
                    let filling = filling.map(|stand_in| {
                        if let Some((shortage, recipe)) = stand_in {
                            (self.on_stand_in)(shortage, recipe);
                        }
                    });
                    let log = |(): &()| tracing::info!(%date, %game, "filled a day");
                    outcome = outcome.and(filling.inspect(log));
                }
            }
        }
        outcome
    }
}
