//! Checks the model of how hard an equation is to find against people playing the Game of 24.
//!
//!     cargo run --release --example twenty_four -- FILE.csv
//!
//! The file has the columns `numbers` (such as `1 1 4 6`) and `solved_rate`. The last line printed is
//! Spearman's correlation with the failure rate, where each puzzle is predicted by parameters that
//! were fitted without it.

use std::error::Error;

use hiptrix_equation::effort::{Model, PEOPLE, Reluctance};
use rayon::prelude::*;

const FOLDS: usize = 5;
/// For a puzzle whose solutions all lie beyond the model's horizon.
const LEAST_CHANCE: f64 = 1e-9;

struct Puzzle {
    numbers: [u8; 4],
    failure_rate: f64,
}

fn read(path: &str) -> Result<Vec<Puzzle>, Box<dyn Error>> {
    let text = hiptrix_notation::decode(&std::fs::read(path)?);
    let mut reader = csv::ReaderBuilder::new().trim(csv::Trim::All).from_reader(text.as_bytes());
    let headers = reader.headers()?.clone();
    let column = |name: &str| {
        let found = headers.iter().position(|header| header.eq_ignore_ascii_case(name));
        found.ok_or(format!("there is no column {name}"))
    };
    let numbers = column("numbers")?;
    let rate = column("solved_rate")?;
    let puzzle = |record: &csv::StringRecord| {
        let numbers: Option<Vec<u8>> =
            record[numbers].split_whitespace().map(|n| n.parse().ok()).collect();
        let rate: f64 = record[rate].parse().ok().filter(|rate| (0.0..=1.0).contains(rate))?;
        Some(Puzzle { numbers: numbers?.try_into().ok()?, failure_rate: 1.0 - rate })
    };
    let puzzles = (2..).zip(reader.records()).map(|(line, record)| {
        Ok(puzzle(&record?)
            .ok_or(format!("line {line} needs four numbers and a rate from 0 to 1"))?)
    });
    let puzzles = puzzles.collect::<Result<Vec<_>, Box<dyn Error>>>()?;
    if puzzles.len() < 4 * FOLDS { Err("it takes at least 20 puzzles".into()) } else { Ok(puzzles) }
}

/// The numbers may be used in any order, so the chances of all 24 orders add up.
fn efforts([division, fraction, negative, size]: [f64; 4], puzzles: &[&Puzzle]) -> Vec<f64> {
    let mut model = Model::for_four_operations(Reluctance { division, fraction, negative, size });
    let orders = (0..256).map(|code| [0, 2, 4, 6].map(|shift| code >> shift & 3));
    let orders: Vec<[usize; 4]> =
        orders.filter(|order| (0..4).all(|n| order.contains(&n))).collect();
    let effort = |puzzle: &&Puzzle| {
        let chance =
            |order: &[usize; 4]| model.chance_of_equality(&order.map(|n| puzzle.numbers[n]), &[24]);
        -orders.iter().map(chance).sum::<f64>().max(LEAST_CHANCE).ln()
    };
    puzzles.iter().map(effort).collect()
}

/// Ties share their mean rank.
fn ranks(values: &[f64]) -> Vec<f64> {
    let below = |value: &f64| values.iter().filter(|&other| other < value).count();
    let level = |value: &f64| values.iter().filter(|&other| other == value).count();
    values.iter().map(|value| below(value) as f64 + level(value) as f64 / 2.0).collect()
}

fn spearman(predicted: &[f64], puzzles: &[&Puzzle]) -> f64 {
    let observed: Vec<f64> = puzzles.iter().map(|puzzle| puzzle.failure_rate).collect();
    let ours = ranks(predicted);
    let theirs = ranks(&observed);
    let mean = observed.len() as f64 / 2.0;
    let moment =
        |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| (a - mean) * (b - mean)).sum::<f64>();
    moment(&ours, &theirs) / (moment(&ours, &ours) * moment(&theirs, &theirs)).sqrt()
}

/// Climbs from no reluctance at all, one parameter at a time, in ever smaller steps.
fn fit(puzzles: &[&Puzzle]) -> [f64; 4] {
    let quality = |parameters| spearman(&efforts(parameters, puzzles), puzzles);
    let mut best = [0.0; 4];
    let mut reached = quality([0.0; 4]);
    for step in [1.0, 0.5, 0.25] {
        for (index, scale) in [(3, 0.3), (2, 1.0), (1, 1.0), (0, 0.5)] {
            for change in [step * scale, -step * scale] {
                let mut trial = best;
                trial[index] += change;
                let found = quality(trial);
                if found > reached {
                    best = trial;
                    reached = found;
                    break;
                }
            }
        }
    }
    best
}

fn main() -> std::process::ExitCode {
    let path = std::env::args().nth(1).unwrap_or_default();
    let all = match read(&path) {
        Ok(puzzles) => puzzles,
        Err(cause) => {
            eprintln!("error: cannot use the CSV file {path:?}: {cause}");
            return 2.into();
        }
    };
    let part = |keep: &dyn Fn(usize) -> bool| -> Vec<&Puzzle> {
        all.iter()
            .enumerate()
            .filter(|(index, _)| keep(index % FOLDS))
            .map(|(_, puzzle)| puzzle)
            .collect()
    };
    let fits: Vec<_> =
        (0..FOLDS).into_par_iter().map(|fold| fit(&part(&|other| other != fold))).collect();
    let mut predicted = Vec::new();
    let mut held_out = Vec::new();
    for (fold, fitted) in fits.into_iter().enumerate() {
        println!("fold {fold}: division, fraction, negative, size = {fitted:.2?}");
        let puzzles = part(&|other| other == fold);
        // Each fit has its own scale, so a prediction is its place among the puzzles of the fit.
        let known = efforts(fitted, &part(&|other| other != fold));
        let place = |effort: f64| {
            known.iter().filter(|&&other| other < effort).count() as f64 / known.len() as f64
        };
        predicted.extend(efforts(fitted, &puzzles).into_iter().map(place));
        held_out.extend(puzzles);
    }
    let Reluctance { division, fraction, negative, size } = PEOPLE;
    for (name, parameters) in [
        ("no reluctance", [0.0; 4]),
        ("the grader's parameters", [division, fraction, negative, size]),
    ] {
        println!("with {name}: {:.3}", spearman(&efforts(parameters, &held_out), &held_out));
    }
    println!("cross-validated Spearman correlation over {} puzzles:", all.len());
    println!("{:.3}", spearman(&predicted, &held_out));
    0.into()
}
