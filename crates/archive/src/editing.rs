//! Changing a day that is not yet released.

use hiptrix_play::{GameKind, Puzzle, Solver};
use jiff::Timestamp;
use jiff::civil::Date;

use crate::{Archive, Contents, Daily, Error, Generator, Recipe};

impl Archive {
    /// Bars a day's puzzle for good, and makes another by the settings as they are now.
    pub fn veto(
        &self,
        game: GameKind,
        date: Date,
        now: impl Fn() -> Timestamp,
        generate: Generator,
    ) -> Result<Daily, Error> {
        let mut contents = self.read()?;
        contents.unreleased(game, date, now())?;
        let recipe = Recipe::on(date, game, &contents.settings);
        let new = contents.draft(recipe, &[date], generate)?.remove(0);
        self.swap(&new, now).map(|()| new)
    }

    /// Puts the editor's own puzzle on a day, with the grade that it earns.
    pub fn replace(
        &self,
        date: Date,
        puzzle: &Puzzle,
        solver: &Solver,
        now: impl Fn() -> Timestamp,
    ) -> Result<Daily, Error> {
        let start = puzzle.as_start().ok_or(Error::UnusualGoal)?;
        self.read()?.unreleased(start.game(), date, now())?;
        let grading = puzzle.grade(solver)?.ok_or(Error::Unsolvable(start.rules()))?;
        let solved = || puzzle.solve(solver).line.into_iter().map(|turn| turn.notation).collect();
        let line: Vec<String> = puzzle.graded_line().unwrap_or_else(solved);
        if line.is_empty() {
            return Err(Error::AlreadySolved);
        }
        let new = Daily { date, start, grade: grading.grade, score: grading.score, line };
        self.swap(&new, now).map(|()| new)
    }

    fn swap(&self, new: &Daily, now: impl Fn() -> Timestamp) -> Result<(), Error> {
        self.edit(|contents| {
            // Midnight may have passed while the puzzle was being made.
            let old = contents.unreleased(new.game(), new.date, now())?;
            let class = new.start.class();
            let is_a_twin = |daily: &&Daily| *daily != old && daily.start.class() == class;
            if let Some(twin) = contents.dailies.iter().find(is_a_twin) {
                return Err(Error::Repeated(twin.date));
            }
            self.execute("DELETE FROM puzzles WHERE class = ?", [old.start.class()])?;
            self.execute("INSERT OR IGNORE INTO vetoed VALUES (?)", [old.start.class()])?;
            self.insert(new)
        })
    }
}

impl Contents {
    fn unreleased(&self, game: GameKind, date: Date, now: Timestamp) -> Result<&Daily, Error> {
        let daily = self.daily(game, date).ok_or(Error::Unpublished(game, date))?;
        if date <= self.settings.today(now) { Err(Error::Released(date)) } else { Ok(daily) }
    }
}
