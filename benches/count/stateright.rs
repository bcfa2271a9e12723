//! The same positions, explored by the `stateright` model checker. It cannot count games.

use stateright::{Checker, Model, Property};

use crate::rules::Rules;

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

pub fn positions(rules: &impl Rules, threads: usize) -> u64 {
    Solitaire(rules.clone()).checker().threads(threads).spawn_bfs().join().unique_state_count()
        as u64
}
