//! Filling the calendar. Puzzles are made with no lock held, and then stored in one transaction.

use std::collections::HashSet;

use hiptrix_play::{
    DailyGame, Error, GenerateRequest, GeneratedPuzzle, Grade, MOST_PUZZLES, PuzzleSet, RuleSet,
};
use jiff::civil::Date;
use jiff::{Timestamp, ToSpan};

use crate::{Archive, Changes, Daily, bad_input, failure};

pub const MOST_DAYS: u32 = 3660;
/// A puzzle is no near copy of one within so many days, and never an exact one.
const MEMORY_DAYS: i32 = 365;
/// Batches for one game and grade, and tries to store them while others publish too.
const ATTEMPTS: u32 = 8;

/// Runs a request, here or elsewhere, and gives its result.
pub type Generator<'a> = &'a mut dyn FnMut(&GenerateRequest) -> Result<PuzzleSet, Error>;

/// Some dates that need a puzzle of one kind.
pub(crate) struct Need {
    pub game: DailyGame,
    pub grade: Grade,
    pub rules: Option<RuleSet>,
    pub dates: Vec<Date>,
}

/// The puzzles that a new one must differ from.
pub(crate) struct Taken {
    dailies: Vec<Daily>,
    classes: HashSet<String>,
}

impl Taken {
    pub fn has_class_of(&self, daily: &Daily) -> bool {
        self.classes.contains(&daily.start.class())
    }

    fn has_day_of(&self, game: DailyGame, date: Date) -> bool {
        self.dailies.iter().any(|daily| daily.date == date && daily.game() == game)
    }

    fn admits(&self, new: &Daily) -> bool {
        let dates = new.date.saturating_sub(MEMORY_DAYS.days())
            ..=new.date.saturating_add(MEMORY_DAYS.days());
        let nearby = self.dailies.iter().filter(|daily| dates.contains(&daily.date));
        !self.has_class_of(new) && !new.start.resembles_any(nearby.map(|daily| &daily.start))
    }

    fn add(&mut self, daily: Daily) {
        self.classes.insert(daily.start.class());
        self.dailies.push(daily);
    }
}

impl Archive {
    /// Changes the settings and fills every empty day of a range, or does nothing. Returns what it added.
    pub fn publish(
        &self,
        changes: &Changes,
        (from, days): (Date, u32),
        now: impl Fn() -> Timestamp,
        generate: Generator,
    ) -> Result<Vec<Daily>, Error> {
        let dates: Vec<Date> = from.series(1.day()).take(days.min(MOST_DAYS) as usize).collect();
        if days == 0 || dates.len() != days as usize || from.year() < 1 {
            return Err(bad_input(format!(
                "publish 1 to {MOST_DAYS} days at a time, within the years 1 to 9999"
            )));
        }
        for _ in 0..ATTEMPTS {
            let settings = self.settings_after(changes, now())?;
            let mut taken = self.taken()?;
            let mut drafts = Vec::new();
            for &game in DailyGame::ALL {
                for &grade in Grade::ALL {
                    let is_needed = |&date: &Date| {
                        settings.pattern.on(date) == grade && !taken.has_day_of(game, date)
                    };
                    let rules = settings.rules_of(game);
                    let dates = dates.iter().copied().filter(is_needed).collect();
                    let need = Need { game, grade, rules, dates };
                    drafts.extend(self.draft(need, &mut taken, generate)?);
                }
            }
            if let Some(mut added) = self.atomically(|| self.store(drafts, changes, now()))? {
                added.sort_by_key(|daily| daily.date);
                return Ok(added);
            }
        }
        Err(failure("others keep publishing the same puzzles"))
    }

    /// `None`, with nothing written, if another process has used one of the puzzles meanwhile.
    fn store(
        &self,
        mut drafts: Vec<Daily>,
        changes: &Changes,
        now: Timestamp,
    ) -> Result<Option<Vec<Daily>>, Error> {
        let taken = self.taken()?;
        drafts.retain(|draft| !taken.has_day_of(draft.game(), draft.date));
        if drafts.iter().any(|draft| taken.has_class_of(draft)) {
            return Ok(None);
        }
        self.change(changes, now)?;
        drafts.iter().try_for_each(|draft| self.insert(draft))?;
        Ok(Some(drafts))
    }

    pub(crate) fn taken(&self) -> Result<Taken, Error> {
        let sql = "SELECT class FROM puzzles UNION SELECT class FROM vetoed";
        let classes = self
            .database
            .prepare(sql)
            .and_then(|mut all| all.query_map([], |row| row.get(0))?.collect());
        Ok(Taken { classes: classes.map_err(failure)?, dailies: self.all()? })
    }

    pub(crate) fn draft(
        &self,
        need: Need,
        taken: &mut Taken,
        generate: Generator,
    ) -> Result<Vec<Daily>, Error> {
        let Need { game, grade, rules, mut dates } = need;
        let mut drafts = Vec::new();
        for attempt in 0..ATTEMPTS {
            let Some(first) = dates.first() else { break };
            let seed =
                self.derive(&format!("{game} {grade} {first} {attempt} {}", taken.classes.len()))?;
            let count = ((dates.len() as u32) << attempt).min(MOST_PUZZLES);
            let puzzle_set = generate(&GenerateRequest {
                rules,
                ..GenerateRequest::new(game, grade, count, seed)
            })?;
            for GeneratedPuzzle { start, score, line, .. } in puzzle_set.puzzles {
                let Some(&date) = dates.first() else { break };
                let draft = Daily { date, start, grade, score, line };
                if draft.game() == game && taken.admits(&draft) {
                    taken.add(draft.clone());
                    drafts.push(draft);
                    dates.remove(0);
                }
            }
        }
        match dates.first() {
            Some(date) => {
                Err(failure(format!("no new {grade} {game} puzzle was found for {date}")))
            }
            None => Ok(drafts),
        }
    }
}
