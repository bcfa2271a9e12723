//! Every way of counting and solving The Mathrix, against a naive forward search.

use std::collections::{BTreeMap, BTreeSet};

use hiptrix::{CountOptions, GameKind, GameOptions, Puzzle, RuleSet, SolveOptions};
use hiptrix_equation::table;
use hiptrix_games::Kernel;
use hiptrix_games::mathrix::{Mathrix, Regrowth};
use hiptrix_notation::read_deal;
use hiptrix_search::count::{Count, Wanted};
use hiptrix_search::local::{self, Resources};
use proptest::prelude::*;

use crate::support::seeded;

/// Rows, top first.
type Coins = Vec<Vec<Option<u8>>>;

#[derive(Clone, Debug)]
struct Deal {
    start: Coins,
    rules: RuleSet,
    finish: Option<(usize, usize)>,
}

#[derive(Clone)]
struct Facts {
    moves: u64,
    games: u128,
    solutions: u128,
    best: usize,
    last_cells: BTreeSet<String>,
    /// The least, over the solutions, of the cost of the hardest equation.
    hardest: Option<u16>,
}

fn occupied(coins: &Coins) -> Vec<(usize, usize)> {
    let cells =
        (0..coins.len()).flat_map(|row| (0..coins[0].len()).map(move |column| (row, column)));
    cells.filter(|&(row, column)| coins[row][column].is_some()).collect()
}

impl Deal {
    fn text(&self) -> String {
        let row = |row: &Vec<Option<u8>>| {
            row.iter().map(|coin| coin.map_or('.', |coin| char::from(b'0' + coin))).collect()
        };
        self.start.iter().map(row).collect::<Vec<String>>().join("/")
    }

    fn name(&self, (row, column): (usize, usize)) -> String {
        format!("{}{}", char::from(b'a' + column as u8), self.start.len() - row)
    }

    fn puzzle(&self) -> Puzzle {
        let mut options = GameOptions::default();
        (options.rules, options.finish) =
            (Some(self.rules), self.finish.map(|cell| self.name(cell)));
        Puzzle::new(GameKind::Mathrix, Some(&self.text()), &options).unwrap()
    }

    /// The cost of the simplest equation through a coin.
    fn cost(&self, coins: &Coins, (row, column): (usize, usize)) -> Option<u16> {
        let file: Vec<_> = coins.iter().map(|row| row[column]).collect();
        let strings = [(&coins[row], column), (&file, row)].into_iter().flat_map(|(line, at)| {
            (0..=at).flat_map(move |first| {
                (at..line.len()).filter_map(move |last| {
                    line[first..=last].iter().copied().collect::<Option<Vec<u8>>>()
                })
            })
        });
        strings.filter_map(|string| table::cost(&string, self.rules)).min()
    }

    fn visit(&self, coins: &Coins, seen: &mut BTreeMap<Coins, Facts>) -> Facts {
        if let Some(facts) = seen.get(coins) {
            return facts.clone();
        }
        let cells = occupied(coins);
        let mut facts = Facts {
            moves: 0,
            games: 0,
            solutions: 0,
            best: cells.len(),
            last_cells: BTreeSet::new(),
            hardest: None,
        };
        for (cell, cost) in cells.iter().filter_map(|&cell| Some((cell, self.cost(coins, cell)?))) {
            let mut after = coins.clone();
            after[cell.0][cell.1] = None;
            let below = self.visit(&after, seen);
            facts.moves += 1;
            facts.games += below.games;
            facts.solutions += below.solutions;
            facts.best = facts.best.min(below.best);
            facts.last_cells.extend(below.last_cells);
            facts.hardest = [facts.hardest, below.hardest.map(|hardest| hardest.max(cost))]
                .into_iter()
                .flatten()
                .min();
        }
        facts.games = facts.games.max(1);
        if let [last] = cells[..] {
            facts.last_cells.insert(self.name(last));
            facts.hardest = self.finish.is_none_or(|finish| finish == last).then_some(0);
            facts.solutions = facts.hardest.is_some().into();
        }
        seen.insert(coins.clone(), facts.clone());
        facts
    }

    fn class(&self, coins: &Coins) -> Coins {
        let image = |symmetry: u8, coins: &Coins| {
            let mut coins = coins.clone();
            if symmetry & 4 != 0 {
                coins = (0..coins[0].len())
                    .map(|column| coins.iter().map(|row| row[column]).collect())
                    .collect();
            }
            if symmetry & 2 != 0 {
                coins.reverse();
            }
            coins.iter_mut().filter(|_| symmetry & 1 != 0).for_each(|row| row.reverse());
            coins
        };
        let mut target = self.start.clone();
        self.finish.into_iter().for_each(|(row, column)| target[row][column] = Some(9));
        (0..8)
            .filter(|&symmetry| image(symmetry, &target) == target)
            .map(|symmetry| image(symmetry, coins))
            .min()
            .unwrap()
    }
}

/// Up to 12 coins on any board, some symmetric.
fn deal() -> impl Strategy<Value = Deal> {
    let rules = prop::sample::select(&[
        RuleSet::Arithmetic,
        RuleSet::Powers,
        RuleSet::Classic,
        RuleSet::Open,
    ]);
    let coins = proptest::collection::vec(prop::option::weighted(0.92, 0..=5u8), 16);
    let shape = prop::sample::select(&[
        (1, 1),
        (1, 6),
        (5, 1),
        (2, 2),
        (2, 5),
        (6, 2),
        (3, 3),
        (3, 4),
        (4, 3),
    ]);
    (shape, coins, rules, 0..3u8, any::<Option<prop::sample::Index>>()).prop_map(
        |((rows, columns), mut coins, rules, symmetry, finish)| {
            coins[0].get_or_insert(0);
            let fold = |index: usize| {
                if symmetry == 0 { index.min(rows * columns - 1 - index) } else { index }
            };
            let start: Coins = (0..rows)
                .map(|row| (0..columns).map(|column| coins[fold(row * columns + column)]).collect())
                .collect();
            Deal { finish: finish.map(|index| *index.get(&occupied(&start))), start, rules }
        },
    )
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_count_matches_naive(deal in deal()) {
        let mut seen = BTreeMap::new();
        let facts = deal.visit(&deal.start, &mut seen);
        let classes: BTreeMap<_, _> = seen.iter().map(|(coins, facts)| (deal.class(coins), facts)).collect();
        let moves = classes.values().map(|facts| facts.moves).sum();
        let (puzzle, mut options) = (deal.puzzle(), CountOptions::default());
        prop_assert_eq!(puzzle.count_solutions(&options).unwrap(), facts.solutions);
        for winning in [false, true] {
            options.winning = winning;
            let count = puzzle.count(&options).unwrap();
            let found = (count.positions, count.moves, count.games, count.solutions, count.best.into());
            prop_assert_eq!(found, (classes.len() as u64, moves, facts.games, facts.solutions, facts.best));
            prop_assert_eq!(count.winning, winning.then(|| classes.values().filter(|facts| facts.solutions > 0).count() as u64));
        }

        // Large deals count backward on the sharded engine.
        let finish = deal.finish.map(|cell| deal.name(cell).parse().unwrap());
        let game = Mathrix::new(read_deal(&deal.text()).unwrap(), finish, |coins| table::cost(coins, deal.rules)).unwrap();
        let backward = Regrowth::new(&game);
        let job = Count::new(&backward, "test", Wanted::default(), Kernel::fastest());
        prop_assert_eq!(local::run(&job, Resources::within(64 << 20, 2).unwrap(), None, &()).unwrap().solutions, facts.solutions);
    }

    #[test]
    fn solve_matches_naive_and_its_line_checks(deal in deal()) {
        let (facts, puzzle) = (deal.visit(&deal.start, &mut BTreeMap::new()), deal.puzzle());
        let solution = puzzle.solve(&SolveOptions::default()).unwrap();
        let solvable = facts.solutions > 0;
        prop_assert_eq!((solution.solvable, solution.best.into(), solution.proven), (Some(solvable), facts.best, true));
        prop_assert_eq!(solution.reason.is_some(), !solvable);
        prop_assert_eq!(BTreeSet::from_iter(solution.finishes.unwrap()), facts.last_cells);

        let line: Vec<String> = solution.line.into_iter().map(|turn| turn.notation).collect();
        let verdict = puzzle.check(&line.join("\n")).unwrap();
        prop_assert_eq!((verdict.fault, verdict.solved, verdict.moves_left, verdict.remaining.into()), (None, solvable, 0, facts.best));
        let costs = line.iter().map(|step| {
            let equation: hiptrix_equation::Equation = step.split(' ').next().unwrap().parse().unwrap();
            table::cost(&equation.coins(), deal.rules).unwrap()
        });
        prop_assert_eq!(solvable.then(|| costs.max().unwrap_or(0)), facts.hardest);
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    /// Large enough for the dense count to use many blocks, and to hand over to 128 bits.
    #[test]
    fn the_dense_count_matches_the_engine(text in "[0-5]{6}/[0-5]{6}/[0-5]{6}/[0-5]{3}[.][0-5.][.]", portable: bool) {
        let mut game = GameOptions::default();
        game.rules = Some(RuleSet::Arithmetic);
        let puzzle = Puzzle::new(GameKind::Mathrix, Some(&text), &game).unwrap();
        let mut options = CountOptions::default();
        options.portable = portable;
        let dense = puzzle.count(&options).unwrap();
        options.endings = true;
        prop_assert_eq!(dense.layers, puzzle.count(&options).unwrap().layers);
    }
}
