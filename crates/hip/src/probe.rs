//! Hip's moves one at a time, for a caller that usually needs only the first.

use hiptrix_core::ones;

use crate::Hip;

/// The step that last satisfied a caller. Positions that differ little mostly share it, so it is
/// tried first: the killer heuristic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KillerMove {
    from: usize,
    to: usize,
}

impl Hip {
    /// Whether `accept` likes the position after any move. It may be shown one of them twice.
    #[inline(always)]
    pub fn any_move(
        &self,
        pieces: u64,
        killer: &mut KillerMove,
        mut accept: impl FnMut(u64) -> bool,
    ) -> bool {
        self.after_killer(pieces, *killer).is_some_and(&mut accept)
            || self
                .find_move(
                    pieces,
                    #[inline(always)]
                    |_, after| accept(after),
                )
                .inspect(|&found| *killer = found)
                .is_some()
    }

    /// Whether `accept` likes the positions after more than `most` different moves. `killers` keeps
    /// the moves that it liked, for the next call.
    #[inline(always)]
    pub fn more_moves_than(
        &self,
        most: usize,
        pieces: u64,
        killers: &mut Vec<KillerMove>,
        accept: impl Fn(u64) -> bool,
    ) -> bool {
        let mut kept = 0;
        for index in 0..killers.len() {
            killers[kept] = killers[index];
            kept += usize::from(self.after_killer(pieces, killers[kept]).is_some_and(&accept));
        }
        killers.truncate(kept);
        kept > most
            || self
                .find_move(
                    pieces,
                    #[inline(always)]
                    |step, after| {
                        if !killers.contains(&step) && accept(after) {
                            killers.push(step);
                        }
                        killers.len() > most
                    },
                )
                .is_some()
    }

    /// Shows `is_last` each move once, with the position after it, until it says yes.
    #[inline(always)]
    pub fn find_move(
        &self,
        pieces: u64,
        mut is_last: impl FnMut(KillerMove, u64) -> bool,
    ) -> Option<KillerMove> {
        // From the middle outward: steps there form the most squares, and so stay legal longest.
        for ring in &self.squares.rings {
            for to in ones(ring & !pieces) {
                if self.squares.captures(pieces, to) == 0 {
                    continue;
                }
                for from in ones(self.squares.neighbours[to] & pieces) {
                    let step = KillerMove { from, to };
                    if self.after(pieces, from, to).is_some_and(|after| is_last(step, after)) {
                        return Some(step);
                    }
                }
            }
        }
        None
    }

    #[inline(always)]
    fn after_killer(&self, pieces: u64, KillerMove { from, to }: KillerMove) -> Option<u64> {
        let is_step = pieces >> from & !(pieces >> to) & 1 == 1;
        if is_step { self.after(pieces, from, to) } else { None }
    }
}
