//! Filling the calendar. Puzzles are made with no lock held, and then stored in one transaction.

use hiptrix_play::{Error, FULL_BOARD, GameKind, Grade};
use jiff::civil::Date;
use jiff::{Timestamp, ToSpan};

use crate::drafting::Kind;
use crate::{Archive, Changes, Contents, Daily, Generator, bad_input, failure};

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
        let mut added = self.add(changes, now, |contents| {
            let mut drafts = Vec::new();
            for (kind, dates) in empty_days(&dates, contents) {
                drafts.extend(contents.draft_all(kind, &dates, generate)?);
            }
            Ok(drafts)
        })?;
        added.sort_by_key(|daily| daily.date);
        Ok(added)
    }

    /// Fills one game's day. If the settings cannot be met, it takes the nearest puzzle and warns.
    pub fn fill(
        &self,
        game: GameKind,
        date: Date,
        now: impl Fn() -> Timestamp,
        generate: Generator,
    ) -> Result<(), Error> {
        let draft = |contents: &mut Contents| {
            let wanted = Kind::on(date, game, &contents.settings);
            for kind in nearest_first(wanted) {
                let drafts = contents.draft(kind, &[date], generate)?;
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
        mut draft: impl FnMut(&mut Contents) -> Result<Vec<Daily>, Error>,
    ) -> Result<Vec<Daily>, Error> {
        for _ in 0..ATTEMPTS {
            let mut contents = self.read()?;
            contents.settings = contents.settings_after(changes, now());
            let drafts = draft(&mut contents)?;
            if let Some(added) = self.edit(|latest| self.store(&latest, drafts, changes, now()))? {
                return Ok(added);
            }
        }
        Err(failure("others keep publishing the same puzzles"))
    }

    /// `None`, with nothing written, if another process has used one of the puzzles meanwhile.
    fn store(
        &self,
        contents: &Contents,
        mut drafts: Vec<Daily>,
        changes: &Changes,
        now: Timestamp,
    ) -> Result<Option<Vec<Daily>>, Error> {
        drafts.retain(|draft| contents.daily(draft.game(), draft.date).is_none());
        if drafts.iter().any(|draft| contents.has_class_of(&draft.start)) {
            return Ok(None);
        }
        self.write_settings(&contents.settings_after(changes, now))?;
        drafts.iter().try_for_each(|draft| self.insert(draft))?;
        Ok(Some(drafts))
    }
}

/// The dates that lack a puzzle, by the kind that they need.
fn empty_days(dates: &[Date], contents: &Contents) -> Vec<(Kind, Vec<Date>)> {
    let mut by_kind: Vec<(Kind, Vec<Date>)> = Vec::new();
    for &game in GameKind::DAILY {
        for &date in dates.iter().filter(|&&date| contents.daily(game, date).is_none()) {
            let kind = Kind::on(date, game, &contents.settings);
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
