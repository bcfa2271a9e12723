mod size;
mod solve;

use std::ops::Deref;

use hiptrix_equation::{Equation, HIGHEST_COIN, RuleSet, table};
use hiptrix_games::Game;
use hiptrix_games::mathrix::{Mathrix, Regrowth, SAMPLE_DEAL, Take};
use hiptrix_notation::{Removal, read_deal, read_removals};
use hiptrix_search::Watcher;
use hiptrix_search::count::{Outcome, dense, small};
use hiptrix_search::local::check_cap;

use super::{accept_only, cell_option, flag};
use crate::count::{present, sweep};
use crate::error::{bad_input, from_search};
use crate::variant::Variant;
use crate::{Count, CountOptions, Error, GameKind, GameOptions, Solution, SolveOptions};

/// Past this, one table per layer misses the cache, and the sharded engine is quicker.
const SMALL_TABLE_BYTES: usize = 12 << 20;
const COINS_OF_EACH_VALUE: usize = 4;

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

fn symbol(coin: Option<u8>) -> char {
    coin.map_or('.', |coin| char::from(b'0' + coin))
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
        let counts = (0..=HIGHEST_COIN)
            .map(|value| (value, deal.cells().filter(|&(_, coin)| coin == Some(value)).count()));
        let odd = counts
            .filter(|&(_, count)| count != COINS_OF_EACH_VALUE)
            .map(|(value, count)| format!("{count} of coin {value}"));
        let odd = odd.collect::<Vec<_>>().join(", ");
        (!odd.is_empty()).then(|| format!("a full deal has four of each coin, and this has {odd}"))
    }

    fn text(&self, coins: u64) -> String {
        self.grid(coins).to_string()
    }

    fn diagram(&self, coins: u64) -> String {
        self.grid(coins).diagram(|_, coin| symbol(coin))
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

    fn count(&self, options: &CountOptions, watcher: &dyn Watcher) -> Result<Count, Error> {
        let CountOptions { winning, by_move, endings, ref store, memory, threads, .. } = *options;
        let is_plain = !(winning || by_move || endings) && store.is_none();
        let outcome = match self
            .equations_in_keys()
            .filter(|_| is_plain && dense::fits(self.key_bits(), memory))
        {
            Some(groups) => dense::layers(&self.game, &groups, threads.max(1), options.kernel())
                .and_then(Outcome::of_layers)
                .map_err(from_search)?,
            None => {
                size::check(
                    &self.game,
                    &self.game,
                    |coins| self.is_reachable(coins),
                    options,
                    "; --solutions-only needs far less",
                )?;
                sweep(&self.game, &self.name(), options, watcher)?
            }
        };
        Ok(present(self, options, &outcome))
    }

    fn count_solutions(
        &self,
        options: &CountOptions,
        watcher: &dyn Watcher,
    ) -> Result<u128, Error> {
        check_cap(options.memory).map_err(from_search)?;
        let backward = Regrowth::new(&self.game);
        if let Some(layers) = small::layers(&backward, SMALL_TABLE_BYTES).map_err(from_search)? {
            return Ok(Outcome::of_layers(layers).map_err(from_search)?.solutions);
        }
        size::check(&self.game, &backward, |coins| backward.is_reachable(coins), options, "")?;
        Ok(sweep(&backward, &format!("{} --solutions-only", self.name()), options, watcher)?
            .solutions)
    }
}
