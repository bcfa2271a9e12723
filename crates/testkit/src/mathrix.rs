//! The slow, obvious twin of The Mathrix: a forward search over lists of rows.

use std::collections::{BTreeMap, BTreeSet};

use hiptrix_equation::{HouseRules, spell, table};
use hiptrix_play::{GameKind, GameOptions, Puzzle, RuleSet};
use proptest::prelude::*;

/// Rows, top first.
pub type Coins = Vec<Vec<Option<u8>>>;

#[derive(Clone, Debug)]
pub struct Twin {
    pub start: Coins,
    pub rules: RuleSet,
    pub finish: Option<(usize, usize)>,
    /// House rules: these strings and their reverses are equations just if the rule set says not.
    pub overruled: Vec<Vec<u8>>,
}

#[derive(Clone)]
pub struct Facts {
    pub moves: u64,
    pub games: u128,
    pub solutions: u128,
    /// The chance that random play wins.
    pub chance: f64,
    pub best: usize,
    pub last_cells: BTreeSet<String>,
    /// The fewest moves of a solution that have no routine equation.
    pub discoveries: Option<u8>,
}

fn occupied(coins: &Coins) -> Vec<(usize, usize)> {
    let cells =
        (0..coins.len()).flat_map(|row| (0..coins[0].len()).map(move |column| (row, column)));
    cells.filter(|&(row, column)| coins[row][column].is_some()).collect()
}

/// Says whether a string has a routine equation, by trying every way to write one.
pub fn is_routine(coins: &[u8], rules: RuleSet) -> bool {
    let is_product = |coins: &[u8]| {
        let values =
            |place: usize| (0..=5).filter(move |&n| is_term(&coins[place..=place], n, rules));
        let has_product = |a| values(1).any(|b| values(2).any(|c| a * b == c));
        rules != RuleSet::Sums && coins.len() == 3 && values(0).any(has_product)
    };
    let backward = Vec::from_iter(coins.iter().rev().copied());
    let is_short_enough = rules != RuleSet::Sums || coins.len() <= 3;
    let works = |coins: &[u8]| is_product(coins) || balances(coins, 0, 1, 1, rules);
    is_short_enough && (works(coins) || works(&backward))
}

/// Says whether some coins can be written as one term with this value, by a stock trick or as they are.
fn is_term(coins: &[u8], value: i32, rules: RuleSet) -> bool {
    let has_powers = rules >= RuleSet::Powers;
    match (coins, value) {
        (&[coin], _) if i32::from(coin) == value => true,
        // These are 0! and √4.
        ([0], 1) | ([4], 2) => has_powers,
        ([_], _) => false,
        (_, 0) => coins.contains(&0) && rules != RuleSet::Sums,
        // These are 1^x, 0!^x and x^0.
        ([0 | 1, ..] | [.., 0], 1) => has_powers,
        _ => false,
    }
}

/// Says whether the rest of a string can complete an equation of terms that are added and taken away.
/// `gap` is its left side less its right so far. `side` is 1 before the `=` and −1 after it, and `sign`
/// is that of the next term.
fn balances(rest: &[u8], gap: i32, side: i32, sign: i32, rules: RuleSet) -> bool {
    (1..=rest.len()).any(|length| {
        let (term, rest) = rest.split_at(length);
        (0..=5).filter(|&value| is_term(term, value, rules)).any(|value| {
            let gap = gap + side * sign * value;
            let goes_on = |side, sign| balances(rest, gap, side, sign, rules);
            match rest {
                [] => side == -1 && gap == 0,
                _ => goes_on(side, 1) || goes_on(side, -1) || side == 1 && goes_on(-1, 1),
            }
        })
    })
}

impl Twin {
    fn text(&self) -> String {
        let row = |row: &Vec<Option<u8>>| {
            row.iter().map(|coin| coin.map_or('.', |coin| char::from(b'0' + coin))).collect()
        };
        self.start.iter().map(row).collect::<Vec<String>>().join("/")
    }

    fn name(&self, (row, column): (usize, usize)) -> String {
        format!("{}{}", char::from(b'a' + column as u8), self.start.len() - row)
    }

    pub fn puzzle(&self) -> Puzzle {
        let finish = self.finish.map(|cell| self.name(cell).parse().unwrap());
        let options = GameOptions { rules: Some(self.rules), finish, ..GameOptions::default() };
        Puzzle::new(GameKind::Mathrix, Some(&self.text()), &options).unwrap()
    }

    fn is_equation(&self, string: &[u8]) -> bool {
        let is_listed = |other: &Vec<u8>| other == string || other.iter().rev().eq(string);
        table::cost(string, self.rules).is_some() != self.overruled.iter().any(is_listed)
    }

    /// Writes the overruled strings as a user would.
    pub fn house_rules(&self) -> HouseRules {
        let line = |string: &Vec<u8>| {
            format!("{} {}\n", if self.is_equation(string) { '+' } else { '-' }, spell(string))
        };
        String::from_iter(self.overruled.iter().map(line)).parse().unwrap()
    }

    /// Whether it takes a discovery to remove a coin. `None` if no equation does.
    fn needs_discovery(&self, coins: &Coins, (row, column): (usize, usize)) -> Option<bool> {
        let file: Vec<_> = coins.iter().map(|row| row[column]).collect();
        let strings = [(&coins[row], column), (&file, row)].into_iter().flat_map(|(line, at)| {
            (0..=at).flat_map(move |first| {
                (at..line.len()).filter_map(move |last| {
                    line[first..=last].iter().copied().collect::<Option<Vec<u8>>>()
                })
            })
        });
        let equations = strings.filter(|string| self.is_equation(string));
        equations.map(|string| !is_routine(&string, self.rules)).min()
    }

    /// Every reachable position, with no use of symmetry.
    pub fn explore(&self) -> BTreeMap<Coins, Facts> {
        let mut seen = BTreeMap::new();
        self.visit(&self.start, &mut seen);
        seen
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
            chance: 0.0,
            best: cells.len(),
            last_cells: BTreeSet::new(),
            discoveries: None,
        };
        for &cell in &cells {
            let Some(is_discovery) = self.needs_discovery(coins, cell) else { continue };
            let mut after = coins.clone();
            after[cell.0][cell.1] = None;
            let below = self.visit(&after, seen);
            facts.moves += 1;
            facts.games += below.games;
            facts.solutions += below.solutions;
            facts.chance += below.chance;
            facts.best = facts.best.min(below.best);
            facts.last_cells.extend(below.last_cells);
            let this_way = below.discoveries.map(|later| later + u8::from(is_discovery));
            facts.discoveries = facts.discoveries.into_iter().chain(this_way).min();
        }
        facts.games = facts.games.max(1);
        facts.chance /= facts.moves.max(1) as f64;
        if let [last] = cells[..] {
            facts.last_cells.insert(self.name(last));
            facts.discoveries = self.finish.is_none_or(|finish| finish == last).then_some(0);
            facts.solutions = facts.discoveries.is_some().into();
            facts.chance = facts.solutions as f64;
        }
        seen.insert(coins.clone(), facts.clone());
        facts
    }

    pub fn class(&self, coins: &Coins) -> Coins {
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
pub fn small_deal() -> impl Strategy<Value = Twin> {
    let rules = prop::sample::select(RuleSet::ALL);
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
            let finish = finish.map(|index| *index.get(&occupied(&start)));
            Twin { finish, start, rules, overruled: Vec::new() }
        },
    )
}

/// Some short strings, for house rules to overrule.
pub fn short_strings() -> impl Strategy<Value = Vec<Vec<u8>>> {
    proptest::collection::vec(proptest::collection::vec(0..=5u8, 2..=3), 1..30)
}
