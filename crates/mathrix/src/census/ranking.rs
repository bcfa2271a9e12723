//! The arrangements of a heap of coins, in lexicographic order.

use crate::VALUES;

/// How many coins there are of each value.
pub(super) type Heap = [u8; VALUES];

/// The multinomial coefficient.
pub(super) fn arrangements(heap: Heap) -> u128 {
    let factors = heap.into_iter().flat_map(|count| 1..=u128::from(count));
    factors.zip(1..).fold(1, |ways, (alike, coins)| ways * coins / alike)
}

pub(super) fn of_rank(mut heap: Heap, mut rank: u128) -> Vec<u8> {
    let mut coins = Vec::new();
    while heap != Heap::default() {
        for value in 0..VALUES {
            let Some(fewer) = heap[value].checked_sub(1) else { continue };
            let mut rest = heap;
            rest[value] = fewer;
            if rank < arrangements(rest) {
                coins.push(value as u8);
                heap = rest;
                break;
            }
            rank -= arrangements(rest);
        }
    }
    coins
}

/// Steps to the first arrangement that differs within the first `stem` coins, if there is one.
#[inline]
pub(super) fn next_stem(coins: &mut [u8], stem: usize) -> bool {
    // The coins after the stem are in rising order, so reversed they are its last arrangement.
    coins[stem..].reverse();
    let Some(pivot) = coins.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    let larger = coins.iter().rposition(|&coin| coin > coins[pivot]).unwrap_or(pivot);
    coins.swap(pivot, larger);
    coins[pivot + 1..].reverse();
    true
}
