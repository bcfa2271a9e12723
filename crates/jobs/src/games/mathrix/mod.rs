mod size;
mod solve;

use std::ops::Deref;
use std::sync::Arc;

use hiptrix_equation::{Equation, HIGHEST_COIN, MAX_COINS, RuleSet, table};
use hiptrix_games::Game;
use hiptrix_games::mathrix::{MAX_SIDE, Mathrix, Regrowth, SAMPLE_DEAL, Take, VALUES};
use hiptrix_notation::{Removal, coin_symbol, read_deal, read_removals};
use hiptrix_search::count::{self, Outcome, Wanted, dense, small};
use hiptrix_search::local::check_cap;
use hiptrix_search::{AnyJob, Needs, Watcher, erase};

use super::{accept_only, cell_option, flag};
use crate::count::present;
use crate::error::{bad_input, from_search};
use crate::sweep::{self, GameOf, sweep};
use crate::variant::Variant;
use crate::{
    Count, CountOptions, CountRequest, Effect, Error, GameKind, GameOptions, Grading, Solution,
    SolveOptions, Start, document,
};

// The board and the equations do not know each other, but must agree.
const _: () = assert!(MAX_SIDE as usize == MAX_COINS && VALUES == HIGHEST_COIN as usize + 1);

/// Past this, one table per layer misses the cache, and the sharded engine is quicker.
const SMALL_TABLE_BYTES: usize = 12 << 20;
const COINS_OF_EACH_VALUE: usize = 4;
const FULL_DEAL: u32 = 24;

/// A deal under a rule set.
pub(crate) struct Deal {
    game: Mathrix,
    rules: RuleSet,
}

impl Deref for Deal {
    type Target = Mathrix;

    fn deref(&self) -> &Mathrix {
        &self.game
    }
}

pub(crate) fn set_up(position: Option<&str>, options: &GameOptions) -> Result<Deal, Error> {
    accept_only(GameKind::Mathrix, &["rules", "finish"], options)?;
    let drawn = position.filter(|text| !text.trim().eq_ignore_ascii_case("sample"));
    let grid = read_deal(drawn.unwrap_or(SAMPLE_DEAL)).map_err(bad_input)?;
    let (rules, finish) =
        (options.rules.unwrap_or_default(), cell_option("finish", options.finish.as_ref())?);
    let game = Mathrix::new(grid, finish, |coins| table::cost(coins, rules)).map_err(bad_input)?;
    Ok(Deal { game, rules })
}

impl Deal {
    /// The equations as sets of key bits, if the count can run over a dense array.
    fn dense_groups(&self, options: &CountOptions) -> Option<Vec<u64>> {
        let CountOptions { winning, by_move, endings, ref store, memory, .. } = *options;
        let is_plain = !(winning || by_move || endings) && store.is_none();
        self.equations_in_keys().filter(|_| is_plain && dense::fits(self.key_bits(), memory))
    }

    fn backward_name(&self) -> String {
        format!("{} --solutions-only", self.name())
    }
}

impl Variant for Deal {
    type Game = Mathrix;
    type Written = Removal;

    fn game(&self) -> &Mathrix {
        &self.game
    }

    fn name(&self) -> String {
        format!(
            "mathrix {} --rules {}{}",
            self.text(self.start()),
            self.rules,
            flag("finish", self.finish())
        )
    }

    fn goal_text(&self) -> String {
        let place = self.finish().map_or_else(String::new, |cell| format!(" on {cell}"));
        format!("1 coin{place}, under the {} rules", self.rules)
    }

    fn rules(&self) -> Option<RuleSet> {
        Some(self.rules)
    }

    fn remark(&self) -> Option<String> {
        let deal = self.grid(self.start());
        let counts: Vec<usize> = (0..=HIGHEST_COIN)
            .map(|value| deal.cells().filter(|&(_, coin)| coin == Some(value)).count())
            .collect();
        let listed = || counts.iter().map(usize::to_string).collect::<Vec<_>>().join(", ");
        let is_full = counts.iter().all(|&count| count == COINS_OF_EACH_VALUE);
        (!is_full).then(|| {
            format!("a full deal has four of each coin, and of 0 to 5 this has {}", listed())
        })
    }

    fn text(&self, coins: u64) -> String {
        self.grid(coins).to_string()
    }

    fn diagram(&self, coins: u64) -> String {
        self.grid(coins).diagram(|_, coin| coin_symbol(coin))
    }

    fn read_moves(&self, text: &str) -> Result<Vec<Removal>, Error> {
        read_removals(text).map_err(bad_input)
    }

    fn judge(&self, coins: u64, Removal { equation, cell }: &Removal) -> Result<u64, String> {
        if let Some(text) = equation {
            let equation = text.parse::<Equation>().map_err(|refusal| refusal.to_string())?;
            self.find_string(coins, *cell, &equation.coins()).map_err(|fault| fault.to_string())?;
            equation.judge(self.rules).map_err(|refusal| refusal.to_string())?;
        }
        self.play(coins, Take(*cell)).map_err(|fault| fault.to_string())
    }

    fn solve(&self, options: &SolveOptions, _: &(dyn Fn(u64) + Sync)) -> Result<Solution, Error> {
        check_cap(options.memory).map_err(from_search)?;
        Ok(solve::solve(self, options))
    }

    fn effect(&self, &Removal { cell, .. }: &Removal) -> Effect {
        let string = self.simplest(self.start(), Take(cell)).map_or(0, |string| string.cells);
        Effect {
            focus: self.board().cells_in(string).collect(),
            removed: vec![cell],
            squares: Vec::new(),
        }
    }

    fn as_start(&self) -> Option<Start> {
        self.finish().is_none().then(|| Start::Mathrix(self.grid(self.start()), self.rules))
    }

    fn grade(&self) -> Result<Option<Grading>, Error> {
        let is_quick = size::of_solutions(self).seconds < 1.0;
        let solutions = is_quick.then(|| self.count_solutions(&CountOptions::default(), &()));
        let (coins, rules, finish) = (self.grid(self.start()), self.rules, self.finish());
        Ok(hiptrix_puzzles::mathrix::Deal { coins, rules, finish }.grade(solutions.transpose()?))
    }

    fn count(&self, options: &CountOptions, watcher: &dyn Watcher) -> Result<Count, Error> {
        let outcome = match self.dense_groups(options) {
            Some(groups) => {
                dense::layers(&self.game, &groups, options.threads.max(1), options.kernel())
                    .and_then(Outcome::of_layers)
                    .map_err(from_search)?
            }
            None => sweep(&self.game, &self.name(), options, watcher)?,
        };
        Ok(present(self, options, &outcome))
    }

    fn needs(&self, options: &CountOptions, solutions_only: bool) -> Needs {
        match solutions_only {
            // Estimating would take as long as counting.
            true if self.key_bits() <= FULL_DEAL => Needs::default(),
            true => size::of_solutions(self),
            false if self.dense_groups(options).is_some() => Needs::default(),
            false => size::of_full_count(self, options.wanted()),
        }
    }

    fn job(self: Arc<Self>, request: CountRequest) -> Box<dyn AnyJob> {
        if !request.solutions_only {
            return sweep::job(self, request);
        }
        let (name, backward) = (self.backward_name(), Box::new(Regrowth::new(GameOf(self))));
        let job = count::Count::new(backward, &name, Wanted::default(), request.options.kernel());
        erase(job, move |outcome| {
            document::of_solutions(&request.puzzle, outcome.solutions).to_string()
        })
    }

    fn count_solutions(
        &self,
        options: &CountOptions,
        watcher: &dyn Watcher,
    ) -> Result<u128, Error> {
        check_cap(options.memory).map_err(from_search)?;
        let backward = Regrowth::new(&self.game);
        if let Some(layers) =
            small::layers(&backward, SMALL_TABLE_BYTES, options.kernel()).map_err(from_search)?
        {
            return Ok(Outcome::of_layers(layers).map_err(from_search)?.solutions);
        }

        Ok(sweep(&backward, &self.backward_name(), options, watcher)?.solutions)
    }
}
