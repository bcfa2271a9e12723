//! The slow, obvious twin of Hip and peg, and of their count: coordinates, sets and recursion.

use std::collections::{BTreeMap, BTreeSet};

use hiptrix_core::Game;
use hiptrix_play::{GameKind, GameOptions, Puzzle};
use proptest::prelude::*;

type Point = (i32, i32);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub pieces: BTreeSet<Point>,
    marked: Option<Point>,
}

/// The games that a [`Twin`] can play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    Hip,
    Peg,
}

#[derive(Clone, Debug)]
pub struct Twin {
    pub rules: Rules,
    pub text: String,
    pub start: Position,
    cells: BTreeSet<Point>,
    pub goal: u8,
    finish: Option<Point>,
}

fn name((x, y): Point) -> String {
    format!("{}{}", char::from(b'a' + x as u8), y + 1)
}

fn distance(a: Point, b: Point) -> i32 {
    (a.0 - b.0).pow(2) + (a.1 - b.1).pow(2)
}

impl Twin {
    pub fn hip(text: &str) -> Self {
        Self::new(Rules::Hip, text)
    }

    pub fn peg(text: &str) -> Self {
        Self::new(Rules::Peg, text)
    }

    pub fn new(rules: Rules, text: &str) -> Self {
        let marks = || {
            text.split('/')
                .rev()
                .zip(0..)
                .flat_map(|(row, y)| row.chars().zip(0..).map(move |(mark, x)| ((x, y), mark)))
        };
        let with = |wanted: &str| {
            marks().filter(|&(_, mark)| wanted.contains(mark)).map(|(point, _)| point).collect()
        };
        let start = Position { pieces: with("x"), marked: None };
        let goal = match rules {
            Rules::Hip => 3,
            Rules::Peg => 1,
        };
        Self { rules, text: text.to_owned(), start, cells: with("x."), goal, finish: None }
    }

    pub fn options(&self) -> GameOptions {
        let cell = |point| name(point).parse().unwrap();
        GameOptions {
            goal: (self.rules == Rules::Hip).then_some(self.goal),
            finish: self.finish.map(cell),
            marked: self.start.marked.map(cell),
            ..GameOptions::default()
        }
    }

    pub fn puzzle(&self) -> Puzzle {
        let kind = match self.rules {
            Rules::Hip => GameKind::Hip,
            Rules::Peg => GameKind::Peg,
        };
        Puzzle::new(kind, Some(&self.text), &self.options()).unwrap()
    }

    pub fn moves(&self, position: &Position) -> BTreeMap<String, Position> {
        let mut moves = BTreeMap::new();
        for &from in &position.pieces {
            for &to in self.cells.difference(&position.pieces) {
                let captured = self.captures(&position.pieces, from, to);
                if !captured.is_empty() {
                    let kept = position
                        .pieces
                        .iter()
                        .filter(|&piece| *piece != from && !captured.contains(piece));
                    let marked = position
                        .marked
                        .filter(|peg| !captured.contains(peg))
                        .map(|peg| if peg == from { to } else { peg });
                    let pieces = kept.copied().chain([to]).collect();
                    moves.insert(
                        format!("{}-{}", name(from), name(to)),
                        Position { pieces, marked },
                    );
                }
            }
        }
        moves
    }

    fn captures(&self, pieces: &BTreeSet<Point>, from: Point, to: Point) -> Vec<Point> {
        let others = || pieces.iter().copied().filter(move |&piece| piece != from);
        match (self.rules, distance(from, to)) {
            (Rules::Peg, 4) => others()
                .filter(|&over| distance(from, over) == 1 && distance(over, to) == 1)
                .collect(),
            // Two corners are each half a squared diagonal from both ends of that diagonal.
            (Rules::Hip, 1 | 2) => others()
                .filter(|&far| {
                    let is_corner = |&side: &Point| {
                        [to, far].iter().all(|&end| 2 * distance(side, end) == distance(to, far))
                    };
                    others().filter(is_corner).count() == 2
                })
                .collect(),
            (Rules::Hip | Rules::Peg, _) => Vec::new(),
        }
    }

    fn meets_goal(&self, position: &Position) -> bool {
        let left = position.pieces.len();
        (left <= self.goal.into() && (self.rules == Rules::Hip || left == 1))
            && self.finish.is_none_or(|cell| position.pieces.contains(&cell))
            && position.marked.is_some() == self.start.marked.is_some()
    }

    /// Asserts that `game` has the same first moves as this twin, and that they leave as many pieces.
    pub fn assert_same_first_moves(&self, game: &impl Game<Move: ToString>) {
        let moves = game.legal(game.start()).into_iter();
        let mut found: Vec<_> =
            moves.map(|(step, after)| (step.to_string(), game.pieces(after).into())).collect();
        found.sort();
        let expected =
            self.moves(&self.start).into_iter().map(|(step, after)| (step, after.pieces.len()));
        assert_eq!(found, Vec::from_iter(expected));
    }

    /// The least image under the rotations and reflections that keep the board and the goal.
    pub fn class(&self, position: &Position) -> Position {
        let images = (0..8).filter_map(|symmetry| {
            let turn = |(x, y): Point| {
                let (x, y) = if symmetry & 4 == 0 { (x, y) } else { (y, x) };
                (if symmetry & 2 == 0 { x } else { -x }, if symmetry & 1 == 0 { y } else { -y })
            };
            let old = self.cells.first()?;
            let new = self.cells.iter().map(|&cell| turn(cell)).min()?;
            let image = |point| (turn(point).0 - new.0 + old.0, turn(point).1 - new.1 + old.1);
            let keeps = self.cells.iter().all(|&cell| self.cells.contains(&image(cell)))
                && self.finish.map(image) == self.finish;
            keeps.then(|| Position {
                pieces: position.pieces.iter().copied().map(image).collect(),
                marked: position.marked.map(image),
            })
        });
        images.min().unwrap()
    }

    /// Every reachable position, with no use of symmetry.
    pub fn explore(&self) -> BTreeMap<Position, Facts> {
        let mut seen = BTreeMap::new();
        self.visit(&self.start, &mut seen);
        seen
    }

    fn visit(&self, position: &Position, seen: &mut BTreeMap<Position, Facts>) -> Facts {
        if let Some(&facts) = seen.get(position) {
            return facts;
        }
        let moves = self.moves(position);
        let mut facts =
            Facts { moves: moves.len() as u64, games_ending: [0; 65], solutions: 0, chance: 0.0 };
        if moves.is_empty() {
            facts.games_ending[position.pieces.len()] = 1;
            facts.solutions = self.meets_goal(position).into();
            facts.chance = facts.solutions as f64;
        }
        for after in moves.values() {
            let below = self.visit(after, seen);
            facts
                .games_ending
                .iter_mut()
                .zip(below.games_ending)
                .for_each(|(sum, games)| *sum += games);
            facts.solutions += below.solutions;
            facts.chance += below.chance / moves.len() as f64;
        }
        seen.insert(position.clone(), facts);
        facts
    }
}

/// About the games from one position.
#[derive(Clone, Copy)]
pub struct Facts {
    pub moves: u64,
    /// The index is the number of pieces left.
    pub games_ending: [u64; 65],
    pub solutions: u64,
    /// The chance that random play wins.
    pub chance: f64,
}

impl Facts {
    pub fn best(&self) -> u8 {
        self.games_ending.iter().position(|&games| games > 0).unwrap() as u8
    }
}

/// A board with about `pieces` pieces and `gaps` off-board cells, half of them symmetric.
pub fn board(
    sides: std::ops::RangeInclusive<usize>,
    pieces: usize,
    gaps: usize,
) -> impl Strategy<Value = String> {
    let marks = proptest::collection::vec(any::<prop::sample::Index>(), pieces + gaps);
    (sides.clone(), sides, any::<[bool; 2]>(), marks).prop_map(
        move |(rows, columns, [square, symmetric], marks)| {
            let columns = if square { rows } else { columns };
            let mut cells = vec![b'.'; rows * columns];
            for (n, place) in marks.iter().enumerate().step_by(if symmetric { 2 } else { 1 }) {
                let cell = place.index(cells.len());
                let mark = if n < gaps { b'#' } else { b'x' };
                cells[cell] = mark;
                if symmetric {
                    cells[rows * columns - 1 - cell] = mark;
                }
            }
            cells.chunks(columns).map(String::from_utf8_lossy).collect::<Vec<_>>().join("/")
        },
    )
}

/// Games small enough for [`Twin::explore`].
pub fn small_game() -> impl Strategy<Value = Twin> {
    let hip_boards = prop_oneof![board(1..=4, 11, 0), board(4..=5, 11, 0), board(6..=8, 12, 0)];
    let hip = (hip_boards, 2..=5u8)
        .prop_map(|(text, goal)| Twin { goal, ..Twin::new(Rules::Hip, &text) });
    let peg_boards = prop_oneof![board(1..=4, 16, 0), board(3..=4, 18, 3), board(5..=6, 11, 4)];
    let peg = (peg_boards, any::<[Option<prop::sample::Index>; 2]>()).prop_map(
        |(text, [finish, marked])| {
            let mut game = Twin::new(Rules::Peg, &text);
            let pick = |index: prop::sample::Index, set: &BTreeSet<Point>| {
                set.iter().nth(index.index(set.len())).copied()
            };
            game.finish = finish.and_then(|index| pick(index, &game.cells));
            game.start.marked = marked.and_then(|index| pick(index, &game.start.pieces));
            game
        },
    );
    prop_oneof![hip, peg]
}
