//! Counts the games and solutions of The Mathrix's sample deal, straight from the rules.
//!
//! It shares no code with Hiptrix, and needs only a Rust compiler and 128 MiB of memory:
//! `rustc --edition 2024 -O examples/referee_mathrix.rs && ./referee_mathrix`
//!
//! It takes on trust which strings make no equation under the `classic` rules. The manual lists the
//! same ones, and `hiptrix equation` writes an equation for any other.

const DEAL: [&str; 4] = ["101455", "043233", "225251", "441030"];
const ROWS: usize = 4;
const COLUMNS: usize = 6;
const BAD_PAIRS: &str =
    "02 03 04 05 12 13 14 15 20 21 23 25 30 31 32 34 35 40 41 43 45 50 51 52 53 54";
const BAD_TRIPLES: &str = "225 252 254 355 445 452 454 522 535 544 553";

/// Lists the strings of the deal that make an equation, each with a bit for each of its cells.
fn equations() -> Vec<usize> {
    let rows = (0..ROWS).map(|row| Vec::from_iter((0..COLUMNS).map(|column| (row, column))));
    let columns = (0..COLUMNS).map(|column| Vec::from_iter((0..ROWS).map(|row| (row, column))));
    let mut equations = Vec::new();
    for line in rows.chain(columns) {
        for string in (2..=line.len()).flat_map(|length| line.windows(length)) {
            let coins: String =
                string.iter().map(|&(row, column)| &DEAL[row][column..=column]).collect();
            if !BAD_PAIRS.split(' ').chain(BAD_TRIPLES.split(' ')).any(|bad| bad == coins) {
                equations
                    .push(string.iter().map(|(row, column)| 1 << (COLUMNS * row + column)).sum());
            }
        }
    }
    equations
}

fn main() {
    let equations = equations();
    // A position is the set of the coins that are left. This has the ways to reach each.
    let mut ways = vec![0u64; 1 << (ROWS * COLUMNS)];
    let start = ways.len() - 1;
    ways[start] = 1;
    let (mut games, mut solutions) = (0u128, 0u128);
    // A move leads to a smaller number, so a position's ways are complete when its turn comes.
    for position in (1..=start).rev() {
        let whole = equations.iter().filter(|&&equation| position & equation == equation);
        let removable = whole.fold(0, |coins, equation| coins | equation);
        if removable == 0 {
            games += u128::from(ways[position]);
            solutions += if position.count_ones() == 1 { ways[position].into() } else { 0 };
        }
        for coin in (0..ROWS * COLUMNS).filter(|coin| removable >> coin & 1 == 1) {
            let after = position ^ 1 << coin;
            ways[after] = ways[after].checked_add(ways[position]).expect("64 bits are enough");
        }
    }
    println!("games {games}\nsolutions {solutions}");
}
