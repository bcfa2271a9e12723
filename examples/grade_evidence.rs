//! Plays generated puzzles of each grade with simple players that the grader does not use.
//!
//!     cargo run --release --example grade_evidence
//!
//! It prints a table of means over the puzzles, with 95% intervals, and fails unless each step up in
//! grade is harder for each player.

use std::collections::HashSet;
use std::process::ExitCode;

use hiptrix::{Grade, RuleSet};
use hiptrix_core::{Dice, Game, ones};
use hiptrix_equation::routine::is_routine;
use hiptrix_equation::table::{self, Difficulty};
use hiptrix_hip::Hip;
use hiptrix_jobs::{Request, RunOptions};
use hiptrix_mathrix::{CoinString, Deal, Mathrix};
use hiptrix_notation::{read_deal, read_pieces};
use hiptrix_play::{GameKind, GenerateRequest};
use rayon::prelude::*;

const PUZZLES: u32 = 200;
const GAMES: u64 = 100;
const SEED: u64 = 2027;

/// Plays a position once, and gives a figure that is higher for a harder one.
type Player = fn(&str, &mut Dice) -> f64;

const PLAYERS: [(GameKind, &str, Player); 4] = [
    (GameKind::Hip, "backtracker: moves tried", |start, dice| {
        let game = hip(start);
        let tried = &mut HashSet::new();
        backtrack(&game, game.start(), tried, dice);
        tried.len() as f64
    }),
    (GameKind::Hip, "opportunist: % of games lost", |start, dice| {
        lost(keep_options_open(&hip(start), dice))
    }),
    (GameKind::Mathrix, "planner: strings tried at stalls", |start, dice| {
        work_backward(start, dice, |coins| is_routine(coins, RuleSet::Classic))
    }),
    (GameKind::Mathrix, "novice: strings tried", |start, dice| {
        work_backward(start, dice, |_| false)
    }),
];

fn lost(has_won: bool) -> f64 {
    if has_won { 0.0 } else { 100.0 }
}

fn hip(start: &str) -> Hip {
    Hip::new(&read_pieces(start).expect("a position"), 3).expect("a board")
}

/// Tries moves in random order, undoes them, and never repeats a position.
fn backtrack(game: &Hip, position: u64, tried: &mut HashSet<u64>, dice: &mut Dice) -> bool {
    let mut moves = game.legal(position);
    dice.shuffle(&mut moves);
    game.meets_goal(position)
        || moves
            .iter()
            .any(|&(_, after)| tried.insert(after) && backtrack(game, after, tried, dice))
}

/// Of two moves picked at random, makes the one that leaves more moves.
fn keep_options_open(game: &Hip, dice: &mut Dice) -> bool {
    let mut position = game.start();
    loop {
        let moves = game.legal(position);
        let two = [(); 2].map(|()| dice.pick(&moves).map(|&(_, after)| after));
        let Some(after) = two.into_iter().flatten().max_by_key(|&after| game.legal(after).len())
        else {
            return game.meets_goal(position);
        };
        position = after;
    }
}

/// Plans from a random last coin, and counts the strings that it tries. It plays what it knows at
/// once. Otherwise it tries strings at random, and finds an equation less often the dearer the finder
/// rates it. After 100 tries in vain, it starts again from another coin.
fn work_backward(start: &str, dice: &mut Dice, knows: fn(&[u8]) -> bool) -> f64 {
    let deal = Deal::of(read_deal(start).expect("a deal"));
    // Every string counts as an equation here, as the player cannot tell which are.
    let game = Mathrix::judged_by(deal, &|_| Some(Difficulty::Routine(0))).expect("a board");
    let (known, others): (Vec<_>, Vec<_>) =
        game.equations().iter().partition(|string| knows(&string.coins));
    let mut tries = 0.0;
    loop {
        let mut coins = 1 << dice.pick(&Vec::from_iter(ones(game.start()))).expect("a coin");
        let mut in_vain = 0;
        while in_vain < 100 {
            let is_open = |string: &&&CoinString| (string.cells & !coins).is_power_of_two();
            if let Some(string) = known.iter().find(is_open) {
                coins |= string.cells;
                continue;
            }
            let open = Vec::from_iter(others.iter().filter(is_open));
            let Some(string) = dice.pick(&open) else { break };
            tries += 1.0;
            in_vain += 1;
            let cost = table::cost(&string.coins, RuleSet::Classic);
            if cost.is_some_and(|cost| dice.below(10 + u64::from(cost).pow(2)) < 10) {
                coins |= string.cells;
                in_vain = 0;
            }
        }
        if coins == game.start() {
            return tries;
        }
    }
}

fn mean_and_margin(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
    (mean, 1.96 * (variance / count).sqrt())
}

fn starts(game: GameKind, board: &str, grade: Grade) -> Vec<String> {
    let mut request = GenerateRequest::new(game, grade, PUZZLES, SEED);
    request.options.board = board.parse().ok();
    let batch = request.run(&RunOptions::default());
    let puzzles = batch.expect("a valid request").puzzles;
    assert_eq!(puzzles.len(), PUZZLES as usize);
    puzzles.into_iter().map(|puzzle| puzzle.position).collect()
}

fn main() -> ExitCode {
    let mut is_rising = true;
    println!("| player | easy | medium | hard | expert |\n|---|---:|---:|---:|---:|");
    for (game, board) in
        [(GameKind::Hip, "6x6"), (GameKind::Mathrix, "3x4"), (GameKind::Mathrix, "4x6")]
    {
        let batches: Vec<_> = Grade::ALL.iter().map(|&grade| starts(game, board, grade)).collect();
        for (_, name, player) in PLAYERS.into_iter().filter(|row| row.0 == game) {
            let average = |(index, start): (usize, &String)| {
                (0..GAMES)
                    .map(|game| player(start, &mut Dice::new(index as u64, game)))
                    .sum::<f64>()
                    / GAMES as f64
            };
            let figures = |starts: &Vec<String>| {
                mean_and_margin(&starts.par_iter().enumerate().map(average).collect::<Vec<_>>())
            };
            let figures: Vec<_> = batches.iter().map(figures).collect();
            is_rising &=
                figures.windows(2).all(|pair| pair[0].0 + pair[0].1 < pair[1].0 - pair[1].1);
            let cells = figures.iter().map(|(mean, margin)| format!(" {mean:.1} ± {margin:.1} |"));
            println!("| {game} {board}, {name} |{}", String::from_iter(cells));
        }
    }
    println!(
        "\nEach grade's interval lies above the one before: {}",
        if is_rising { "yes" } else { "NO" }
    );
    ExitCode::from(u8::from(!is_rising))
}
