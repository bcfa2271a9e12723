//! Peg solitaire on the 15-hole triangle, added to Hiptrix in one file.

use hiptrix::{CountOptions, Solitaire};

/// Hole `place` of row `row`, both counted from the apex, is bit `row * 5 + place`.
struct Triangle;

fn hole(row: i32, place: i32) -> Option<u64> {
    (0 <= place && place <= row && row < 5).then(|| 1 << (row * 5 + place))
}

fn holes() -> impl Iterator<Item = (i32, i32)> {
    (0..5).flat_map(|row| (0..=row).map(move |place| (row, place)))
}

impl Solitaire for Triangle {
    fn name(&self) -> String {
        "triangle, apex empty".to_owned()
    }

    fn bits(&self) -> u32 {
        25
    }

    fn start(&self) -> u64 {
        holes().skip(1).filter_map(|(row, place)| hole(row, place)).sum()
    }

    fn moves(&self, pegs: u64, mut reach: impl FnMut(u64)) {
        for (row, place) in holes() {
            for (down, right) in [(0, 1), (1, 0), (1, 1), (0, -1), (-1, 0), (-1, -1)] {
                let line = [0, 1, 2].map(|n| hole(row + n * down, place + n * right));
                if let [Some(from), Some(over), Some(to)] = line
                    && pegs & (from | over | to) == from | over
                {
                    reach(pegs ^ from ^ over ^ to);
                }
            }
        }
    }

    fn meets_goal(&self, pegs: u64) -> bool {
        pegs.count_ones() == 1
    }
}

fn main() -> Result<(), hiptrix::Error> {
    let count = hiptrix::count(&Triangle, &CountOptions::default())?;
    println!("{} of {} games leave one peg", count.solutions, count.games);
    assert_eq!((count.solutions, count.games), (29_760, 568_630));
    Ok(())
}
