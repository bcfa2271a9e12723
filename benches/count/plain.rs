//! The plain count: rayon over one `DashMap` per layer.

use std::ops::AddAssign;

use dashmap::DashMap;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use crate::rules::Rules;

/// The positions and the solutions. `Ways` is the narrowest type that the game allows.
pub fn count<Ways>(rules: &impl Rules, threads: usize) -> (u64, u128)
where
    Ways: Copy + Default + AddAssign + From<u8> + Into<u128> + Send + Sync,
{
    let start = rules.start();
    let mut layers: Vec<DashMap<u64, Ways, FxBuildHasher>> = Vec::new();
    layers.resize_with(start.count_ones() as usize + 1, DashMap::default);
    layers[start.count_ones() as usize].insert(start, 1.into());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let mut positions = 0;
    let mut solutions = 0;
    while let Some(layer) = layers.pop() {
        let layer: Vec<(u64, Ways)> = layer.into_iter().collect();
        positions += layer.len() as u64;
        let expand = |&(position, ways): &(u64, Ways)| {
            rules.successors(position, |next| {
                *layers[next.count_ones() as usize].entry(next).or_default() += ways
            });
            if rules.is_goal(position) { ways.into() } else { 0 }
        };
        solutions += pool.install(|| layer.par_iter().map(expand).sum::<u128>());
    }
    (positions, solutions)
}
