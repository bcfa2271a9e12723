//! Changing a day that is not yet released.

use hiptrix_play::{DailyGame, Error, Puzzle, Solver};
use jiff::Timestamp;
use jiff::civil::Date;

use crate::drafting::Kind;
use crate::{Archive, Daily, Generator, bad_input};

impl Archive {
    /// Bars a day's puzzle for good, and makes another by the settings as they are now.
    pub fn veto(
        &self,
        game: DailyGame,
        date: Date,
        now: impl Fn() -> Timestamp,
        generate: Generator,
    ) -> Result<Daily, Error> {
        self.unreleased(game, date, now())?;
        let kind = Kind::on(date, game, &self.settings()?);
        let new = self.draft_all(kind, &[date], &mut self.taken()?, generate)?.remove(0);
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
        self.unreleased(start.game(), date, now())?;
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

    fn unreleased(&self, game: DailyGame, date: Date, now: Timestamp) -> Result<Daily, Error> {
        match self.between(date..=date)?.into_iter().find(|daily| daily.game() == game) {
            None => Err(bad_input(format!("{date} has no {game} puzzle: publish that day first"))),
            Some(_) if date <= self.today(now)? => Err(bad_input(format!(
                "{date} has been released, and a released puzzle never changes"
            ))),
            Some(daily) => Ok(daily),
        }
    }

    fn swap(&self, new: &Daily, now: impl Fn() -> Timestamp) -> Result<(), Error> {
        self.atomically(|| {
            // Midnight may have passed while the puzzle was being made.
            let old = self.unreleased(new.game(), new.date, now())?.start.class();
            self.execute("DELETE FROM puzzles WHERE class = ?", [&old])?;
            self.execute("INSERT OR IGNORE INTO vetoed VALUES (?)", [&old])?;
            if let Some(Daily { date, .. }) = self.select("class = ?", [new.start.class()])?.pop() {
                return Err(bad_input(format!(
                    "this puzzle, or a rotation or mirror image, is the one of {date}"
                )));
            }
            self.insert(new)
        })
    }
}
