//! Counts the games and solutions of Hip's standard start, straight from the rules.
//!
//! It shares no code with Hiptrix, and needs only a Rust compiler, 3 GB of memory and ten minutes:
//! `rustc --edition 2024 -O examples/referee_hip.rs && ./referee_hip`

use std::collections::HashMap;

const START: &str = "x.x.x./..xxxx/x..x../..x..x/xxxx../.x.x.x";
const SIDE: i32 = 6;

/// A position has a bit for each cell that holds a piece. A cell off the board has no bit.
fn cell(x: i32, y: i32) -> u64 {
    let is_on_board = (0..SIDE).contains(&x) && (0..SIDE).contains(&y);
    if is_on_board { 1 << (SIDE * y + x) } else { 0 }
}

fn pieces(position: u64) -> Vec<(i32, i32)> {
    let cells = (0..SIDE * SIDE).map(|index| (index % SIDE, index / SIDE));
    cells.filter(|&(x, y)| position & cell(x, y) != 0).collect()
}

/// Gives the position after each legal move.
fn moves(position: u64) -> Vec<u64> {
    let all = pieces(position);
    let mut results = Vec::new();
    for &(from_x, from_y) in &all {
        let others = position ^ cell(from_x, from_y);
        for (x, y) in (0..9).map(|step| (from_x + step % 3 - 1, from_y + step / 3 - 1)) {
            if cell(x, y) == 0 || position & cell(x, y) != 0 {
                continue;
            }
            // Each other piece may be the next corner of a square, whose sides then turn left.
            let mut captured = 0;
            for &(next_x, next_y) in all.iter().filter(|&&piece| piece != (from_x, from_y)) {
                let (left_x, left_y) = (y - next_y, next_x - x);
                if others & cell(x + left_x, y + left_y) != 0 {
                    captured |= others & cell(next_x + left_x, next_y + left_y);
                }
            }
            if captured != 0 {
                results.push((others ^ captured) | cell(x, y));
            }
        }
    }
    results
}

fn main() {
    let marks = START.bytes().filter(|&mark| mark != b'/');
    let start: u64 = marks.enumerate().map(|(index, mark)| u64::from(mark == b'x') << index).sum();
    // For each number of pieces, the ways to reach each position. No use is made of symmetry.
    let mut layers = vec![HashMap::<u64, u64>::new(); start.count_ones() as usize];
    layers.push(HashMap::from([(start, 1)]));
    let (mut games, mut solutions) = (0, 0);
    while let Some(layer) = layers.pop() {
        for (position, ways) in layer {
            let results = moves(position);
            if results.is_empty() {
                games += ways;
                solutions += if position.count_ones() == 3 { ways } else { 0 };
            }
            for after in results {
                *layers[after.count_ones() as usize].entry(after).or_default() += ways;
            }
        }
    }
    println!("games {games}\nsolutions {solutions}");
}
