//! Times the `stateright` model checker on the positions of `cargo bench --bench count`. It only visits
//! them, as it cannot count games. Run it with
//! `cargo run --release --manifest-path benches/stateright/Cargo.toml`.

#[allow(dead_code, reason = "the checker never asks whether a position is a goal")]
#[path = "../../count/rules.rs"]
mod rules;

use std::time::Instant;

use rules::Rules;
use stateright::{Checker, Model, Property};

const THREADS: usize = 2;

/// States are canonical forms already, so the breadth-first checker gets the symmetry reduction.
struct Solitaire<R>(R);

impl<R: Rules> Model for Solitaire<R> {
    type State = u64;
    type Action = u64;

    fn init_states(&self) -> Vec<u64> {
        vec![self.0.start()]
    }

    fn actions(&self, position: &u64, successors: &mut Vec<u64>) {
        self.0.successors(*position, |next| successors.push(next));
    }

    fn next_state(&self, _: &u64, next: u64) -> Option<u64> {
        Some(next)
    }

    /// The checker stops once no property is open, so it needs one that always holds.
    fn properties(&self) -> Vec<Property<Self>> {
        vec![Property::always("a piece remains", |_, position| *position != 0)]
    }
}

fn time(name: &str, rules: impl Rules, positions: usize) {
    let began = Instant::now();
    let checker = Solitaire(rules).checker().threads(THREADS).spawn_bfs().join();
    let seconds = began.elapsed().as_secs_f64();
    assert_eq!(checker.unique_state_count(), positions);
    println!("{name}: stateright {seconds:.1} s");
}

fn main() {
    time("hip", rules::Hip::standard(), 40_610_013);
    time("peg", rules::Peg::english(), 23_475_688);
}
