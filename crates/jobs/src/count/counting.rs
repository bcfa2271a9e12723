//! The ways of counting that serve any game, and the result that each of them gives.

use std::sync::Arc;

use hiptrix_core::{Game, Key, Playable};
use hiptrix_exec::local::check_cap;
use hiptrix_exec::{Job, Needs};
use hiptrix_play::{Error, Header, Puzzle};
use hiptrix_search::count::dense::{DenseCount, DenseOrLayered};
use hiptrix_search::count::{LayeredCount, Outcome, forecast, small};

use super::totals::{endings, sum_up};
use super::{CountResult, EndingList, Question, SolutionsOnly, Totals};
use crate::{Engine, Prepared, from_exec, identity};

/// Past this, one table per layer misses the cache, and the layered count is quicker.
const SMALL_TABLE_BYTES: usize = 12 << 20;
/// Choosing a method would take a good part of this.
const NEGLIGIBLE_SECONDS: f64 = 0.02;

/// A question about a puzzle, and the means to answer it. The methods take the puzzle's game too,
/// whose type only their caller knows.
#[derive(Clone)]
pub(super) struct Counting {
    pub puzzle: Puzzle,
    pub question: Question,
    pub engine: Engine,
}

impl Counting {
    /// Prepares the layered count, which answers any question about any game.
    pub fn layered<G: Playable + 'static>(
        &self,
        game: &Arc<G>,
        needs: impl Fn() -> Needs + 'static,
    ) -> Prepared<CountResult> {
        self.prepare(game, self.layered_job(game), needs)
    }

    /// Prepares whichever seems quicker: that, or the count over an array of all subsets, which serves
    /// a game whose move removes one piece of a whole group.
    pub fn dense_or_layered<G: Playable + 'static>(
        &self,
        game: &Arc<G>,
        groups: Vec<Key>,
        layered_needs: impl Fn() -> Needs + Clone + Send + Sync + 'static,
    ) -> Prepared<CountResult> {
        let wanted = self.question.wanted(game.as_ref());
        let layered = self.layered_job(game);
        let kernel = self.engine.kernel;
        let Some(dense) = DenseCount::new(game.clone(), groups, layered.identity(), wanted, kernel)
        else {
            return self.prepare(game, layered, layered_needs);
        };
        let dense_needs = dense.needs();
        let quicker_layered_needs = move || {
            let is_worth_foreseeing = dense_needs.seconds > NEGLIGIBLE_SECONDS;
            is_worth_foreseeing
                .then(&layered_needs)
                .filter(|needs| needs.seconds < dense_needs.seconds)
        };
        let rival = quicker_layered_needs.clone();
        let job =
            DenseOrLayered { dense, layered, prefers_dense: Box::new(move || rival().is_none()) };
        self.prepare(game, job, move || quicker_layered_needs().unwrap_or(dense_needs))
    }

    fn layered_job<G: Game>(&self, game: &Arc<G>) -> LayeredCount<Arc<G>> {
        let wanted = self.question.wanted(game.as_ref());
        let identity = identity::layered_count(&identity::puzzle(&self.puzzle), wanted);
        LayeredCount::new(game.clone(), identity, wanted, self.engine.kernel)
    }

    fn prepare<G: Playable + 'static>(
        &self,
        game: &Arc<G>,
        job: impl Job<Output = Outcome> + Send + 'static,
        needs: impl Fn() -> Needs + 'static,
    ) -> Prepared<CountResult> {
        let counting = self.clone();
        let game = game.clone();
        let present = move |outcome| counting.result(game.clone(), outcome);
        Prepared::new(&self.engine, job, move |_| needs(), present)
    }

    /// Foresees a layered count by sampling each layer, which works for any game.
    pub fn sampled_needs<G: Game + 'static>(&self, game: &Arc<G>) -> impl Fn() -> Needs + use<G> {
        let game = game.clone();
        let wanted = self.question.wanted(game.as_ref());
        let kernel = self.engine.kernel;
        move || forecast::needs(game.as_ref(), wanted, kernel)
    }

    /// Counts the solutions with one table for each layer, or gives `None` if a layer outgrows it.
    pub fn in_small_tables(&self, game: &impl Game) -> Result<Option<CountResult>, Error> {
        check_cap(self.engine.memory).map_err(from_exec)?;
        let layers =
            small::layers(game, SMALL_TABLE_BYTES, self.engine.kernel).map_err(from_exec)?;
        let outcome = layers.map(Outcome::of_layers).transpose().map_err(from_exec)?;
        Ok(outcome.map(|outcome| self.only(outcome.solutions)))
    }

    /// Makes the result of a count that found only the solutions.
    pub fn only(&self, solutions: u128) -> CountResult {
        let totals = Totals::SolutionsOnly(SolutionsOnly { solutions });
        CountResult { header: Header::from(&self.puzzle), totals, endings: None }
    }

    fn result<G: Playable + 'static>(&self, game: Arc<G>, outcome: Outcome) -> CountResult {
        let Question::Full(extras) = self.question else { return self.only(outcome.solutions) };
        let totals = Totals::Full(sum_up(game.as_ref(), extras, &outcome));
        let text = move |key| game.text(game.position(key));
        let list = EndingList::new(move || endings(&outcome.endings, text.clone()));
        CountResult {
            header: Header::from(&self.puzzle),
            totals,
            endings: extras.endings.then_some(list),
        }
    }
}
