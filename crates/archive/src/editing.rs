//! Changing a day that is not yet released.

use hiptrix_play::{Error, GameKind, Puzzle, Solver};
use jiff::Timestamp;
use jiff::civil::Date;

use crate::drafting::Kind;
use crate::{Archive, Contents, Daily, Generator, bad_input};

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
        let kind = Kind::on(date, game, &contents.settings);
        let new = contents.draft_all(kind, &[date], generate)?.remove(0);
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
        let start =
            puzzle.as_start().ok_or_else(|| bad_input("a daily puzzle has the usual goal"))?;
        self.read()?.unreleased(start.game(), date, now())?;
        let grading = puzzle.grade(solver)?.ok_or_else(|| {
            let under = start.rules().map(|rules| format!(" under the {rules} rules"));
            bad_input(format!("this puzzle cannot be solved{}", under.unwrap_or_default()))
        })?;
        let line: Vec<String> =
            puzzle.solve(solver).line.into_iter().map(|turn| turn.notation).collect();
        if line.is_empty() {
            return Err(bad_input("this puzzle is solved already"));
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
            if let Some(Daily { date, .. }) = contents.dailies.iter().find(is_a_twin) {
                return Err(bad_input(format!(
                    "this puzzle, or a rotation or mirror image, is the one of {date}"
                )));
            }
            self.execute("DELETE FROM puzzles WHERE class = ?", [old.start.class()])?;
            self.execute("INSERT OR IGNORE INTO vetoed VALUES (?)", [old.start.class()])?;
            self.insert(new)
        })
    }
}

impl Contents {
    fn unreleased(&self, game: GameKind, date: Date, now: Timestamp) -> Result<&Daily, Error> {
        match self.daily(game, date) {
            None => Err(bad_input(format!("{date} has no {game} puzzle: publish that day first"))),
            Some(_) if date <= self.settings.today(now) => Err(bad_input(format!(
                "{date} has been released, and a released puzzle never changes"
            ))),
            Some(daily) => Ok(daily),
        }
    }
}
