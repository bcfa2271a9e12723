//! Keys for positions with a marked peg: above the pegs stands the marked hole's number,
//! counting from 1, or 0 once that peg has been jumped.

use hiptrix_core::{Board, Key, Keys, images};
use hiptrix_notation::Cell;

use crate::{Position, SetupError};

pub(crate) const BITS: u32 = 6;
const MAX_HOLES: u32 = Key::BITS - BITS;

pub(crate) fn bit(board: &Board, pegs: u64, cell: Cell) -> Result<u64, SetupError> {
    if board.size() > MAX_HOLES {
        return Err(SetupError::TooLargeToMark { holes: board.size(), limit: MAX_HOLES });
    }
    let bit = board.index(cell).map(|index| 1 << index);
    bit.filter(|bit| pegs & bit != 0).ok_or(SetupError::NothingToMark(cell))
}

pub(crate) fn key(keys: &Keys, position: Position) -> Key {
    let board = &keys.board;
    let pegs = images(board, position.pegs);
    let marks = images(board, position.marked);
    let allowed = (0..8).filter(|&n| keys.allowed[n]);
    let (pegs, marked) =
        allowed.fold((pegs[0], marks[0]), |least, n| least.min((pegs[n], marks[n])));
    let number = Key::BITS - keys.pack(marked).leading_zeros();
    keys.pack(pegs) | Key::from(number) << board.size()
}

pub(crate) fn from_key(keys: &Keys, key: Key) -> u64 {
    keys.unpack(1 << (key >> keys.board.size()) >> 1)
}
