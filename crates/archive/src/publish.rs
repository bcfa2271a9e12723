//! Filling the calendar. Puzzles are made with no lock held, and then stored in one transaction.

use hiptrix_play::{FULL_BOARD, GameKind, Grade};
use jiff::civil::Date;
use jiff::{Timestamp, ToSpan};

use crate::{Archive, Changes, Contents, Daily, Error, Generator, Recipe, Shortage};

pub const MOST_DAYS: u32 = 3660;
/// If other processes keep storing the same puzzles first, publishing gives up after so many tries.
const ATTEMPTS: u32 = 8;

impl Archive {
    /// Changes the settings and fills every empty day of a range, or does nothing. Returns what it added.
    /// `contents` is what the caller has read from this archive, which saves checking it all again.
    pub fn publish(
        &self,
        contents: Contents,
        changes: &Changes,
        (from, days): (Date, u32),
        now: impl Fn() -> Timestamp,
        generate: Generator,
    ) -> Result<Vec<Daily>, Error> {
        let dates: Vec<Date> = from.series(1.day()).take(days.min(MOST_DAYS) as usize).collect();
        if days == 0 || dates.len() != days as usize || from.year() < 1 {
            return Err(Error::DaysOutOfRange);
        }
        self.add(contents, changes, &now, &mut |contents| {
            let mut drafts = Vec::new();
            for (recipe, dates) in empty_days(&dates, contents) {
                drafts.extend(contents.draft(recipe, &dates, generate)?);
            }
            drafts.sort_by_key(|daily| daily.date);
            Ok(drafts)
        })
    }

    /// Fills one game's day. If the settings cannot be met, it takes the nearest sort of puzzle that
    /// it can find, and returns what was short and what stands in for it.
    pub fn fill(
        &self,
        game: GameKind,
        date: Date,
        now: impl Fn() -> Timestamp,
        generate: Generator,
    ) -> Result<Option<(Shortage, Recipe)>, Error> {
        let mut stand_in = None;
        self.add(self.read()?, &Changes::default(), &now, &mut |contents| {
            let wanted = Recipe::on(date, game, &contents.settings);
            for recipe in nearest_first(wanted) {
                let drafts = contents.draft(recipe, &[date], generate);
                if !matches!(drafts, Err(Error::Shortage(_))) {
                    stand_in = (recipe != wanted).then_some((Shortage { wanted, date }, recipe));
                    return drafts;
                }
            }
            Err(Shortage { wanted, date }.into())
        })?;
        Ok(stand_in)
    }

    /// Stores what `draft` makes, along with the changes. Returns what it added.
    fn add(
        &self,
        mut contents: Contents,
        changes: &Changes,
        now: &dyn Fn() -> Timestamp,
        draft: &mut dyn FnMut(&mut Contents) -> Result<Vec<Daily>, Error>,
    ) -> Result<Vec<Daily>, Error> {
        for _ in 0..ATTEMPTS {
            contents.settings = contents.settings_after(changes, now());
            let mut drafts = draft(&mut contents)?;
            let is_stored = self.edit(|latest| {
                // Meanwhile, another process may have filled these days, or used these puzzles.
                contents = latest;
                drafts.retain(|draft| contents.daily(draft.game(), draft.date).is_none());
                if drafts.iter().any(|draft| contents.has_class_of(&draft.start)) {
                    return Ok(false);
                }
                self.write_settings(&contents.settings_after(changes, now()))?;
                drafts.iter().try_for_each(|draft| self.insert(draft)).map(|()| true)
            })?;
            if is_stored {
                return Ok(drafts);
            }
        }
        Err(Error::Contended)
    }
}

/// The dates that lack a puzzle, by the recipe that they need.
fn empty_days(dates: &[Date], contents: &Contents) -> Vec<(Recipe, Vec<Date>)> {
    let mut by_recipe: Vec<(Recipe, Vec<Date>)> = Vec::new();
    for &game in GameKind::DAILY {
        for &date in dates.iter().filter(|&&date| contents.daily(game, date).is_none()) {
            let recipe = Recipe::on(date, game, &contents.settings);
            match by_recipe.iter_mut().find(|(other, _)| *other == recipe) {
                Some((_, dates)) => dates.push(date),
                None => by_recipe.push((recipe, vec![date])),
            }
        }
    }
    by_recipe
}

/// Lists every grade from the nearest, with the easier first where two are as near. Then it lists
/// them all again on the full board.
fn nearest_first(wanted: Recipe) -> impl Iterator<Item = Recipe> {
    let mut grades = Grade::ALL.to_vec();
    grades.sort_by_key(|&grade| (grade as u8).abs_diff(wanted.grade as u8));
    let mut boards = vec![wanted.board, wanted.board.and(Some(FULL_BOARD))];
    boards.dedup();
    let on =
        move |board| grades.clone().into_iter().map(move |grade| Recipe { grade, board, ..wanted });
    boards.into_iter().flat_map(on)
}
