//! Filling the calendar. Puzzles are made with no lock held, and then stored in one transaction.

use hiptrix_play::{DailyGame, Error, FULL_BOARD, Grade};
use jiff::civil::Date;
use jiff::{Timestamp, ToSpan};

use crate::drafting::{Kind, Taken};
use crate::{Archive, Changes, Daily, Generator, Settings, bad_input, failure};

pub const MOST_DAYS: u32 = 3660;
/// The tries to store puzzles while others publish too.
const ATTEMPTS: u32 = 8;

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
        let mut added = self.add(changes, now, |settings, taken| {
            let mut drafts = Vec::new();
            for (kind, dates) in empty_days(&dates, settings, taken) {
                drafts.extend(self.draft_all(kind, &dates, taken, generate)?);
            }
            Ok(drafts)
        })?;
        added.sort_by_key(|daily| daily.date);
        Ok(added)
    }

    /// Fills one game's day. If the settings cannot be met, it takes the nearest puzzle and warns.
    pub fn fill(
        &self,
        game: DailyGame,
        date: Date,
        now: impl Fn() -> Timestamp,
        generate: Generator,
    ) -> Result<(), Error> {
        let draft = |settings: &Settings, taken: &mut Taken| {
            let wanted = Kind::on(date, game, settings);
            for kind in nearest_first(wanted) {
                let drafts = self.draft(kind, &[date], taken, generate)?;
                if drafts.is_empty() {
                    continue;
                }
                if kind != wanted {
                    tracing::warn!("{}. That day has a stand-in: {kind}", wanted.shortage(date));
                }
                return Ok(drafts);
            }
            Err(hiptrix_play::failure(wanted.shortage(date)))
        };
        self.add(&Changes::default(), now, draft).map(drop)
    }

    /// Stores what `draft` makes, along with the changes. Returns what it added.
    fn add(
        &self,
        changes: &Changes,
        now: impl Fn() -> Timestamp,
        mut draft: impl FnMut(&Settings, &mut Taken) -> Result<Vec<Daily>, Error>,
    ) -> Result<Vec<Daily>, Error> {
        for _ in 0..ATTEMPTS {
            let drafts = draft(&self.settings_after(changes, now())?, &mut self.taken()?)?;
            if let Some(added) = self.atomically(|| self.store(drafts, changes, now()))? {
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
}

/// The dates that lack a puzzle, by the kind that they need.
fn empty_days(dates: &[Date], settings: &Settings, taken: &Taken) -> Vec<(Kind, Vec<Date>)> {
    let mut by_kind: Vec<(Kind, Vec<Date>)> = Vec::new();
    for &game in DailyGame::ALL {
        for &date in dates.iter().filter(|&&date| !taken.has_day_of(game, date)) {
            let kind = Kind::on(date, game, settings);
            match by_kind.iter_mut().find(|(other, _)| *other == kind) {
                Some((_, dates)) => dates.push(date),
                None => by_kind.push((kind, vec![date])),
            }
        }
    }
    by_kind
}

/// Every grade, the easier first of two that are as near; and then the same on the full board.
fn nearest_first(wanted: Kind) -> impl Iterator<Item = Kind> {
    let mut grades = Grade::ALL.to_vec();
    grades.sort_by_key(|&grade| (grade as u8).abs_diff(wanted.grade as u8));
    let mut boards = vec![wanted.board, wanted.board.and(Some(FULL_BOARD))];
    boards.dedup();
    let on =
        move |board| grades.clone().into_iter().map(move |grade| Kind { grade, board, ..wanted });
    boards.into_iter().flat_map(on)
}
