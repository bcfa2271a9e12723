//! Hip's moves one at a time, for a caller that usually needs only the first.

use hiptrix_core::ones;

use crate::Hip;

/// The step that last satisfied a caller. Positions that differ little mostly share it, so it is
/// tried first: the killer heuristic.
#[derive(Clone, Copy, Debug, Default)]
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
        let KillerMove { from, to } = *killer;
        let is_step = pieces >> from & !(pieces >> to) & 1 == 1;
        if is_step && self.after(pieces, from, to).is_some_and(&mut accept) {
            return true;
        }
        // From the middle outward: steps there form the most squares, and so stay legal longest.
        for ring in self.squares.rings() {
            for to in ones(ring & !pieces) {
                if self.squares.captures(pieces, to) == 0 {
                    continue;
                }
                for from in ones(self.squares.neighbours(to) & pieces) {
                    if self.after(pieces, from, to).is_some_and(&mut accept) {
                        *killer = KillerMove { from, to };
                        return true;
                    }
                }
            }
        }
        false
    }
}
