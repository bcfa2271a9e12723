//! Finding the string that a written move refers to, or saying why there is none.

use hiptrix_equation::{Refusal, spell};
use hiptrix_notation::Cell;

use crate::{Mathrix, strings};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalRemoval {
    #[error(transparent)]
    Equation(#[from] Refusal),
    #[error("{0} is not on the board")]
    OffBoard(Cell),
    #[error("there is no coin on {0}")]
    NoCoin(Cell),
    #[error("{0} has no coin next to it")]
    Alone(Cell),
    #[error("no string through {0} makes an equation")]
    NoEquation(Cell),
    #[error("the coins are out of order: the string reads {}, so coin {place} of the equation should be {expected}, not {written}", spell(.string))]
    OutOfOrder { string: Vec<u8>, place: usize, expected: u8, written: u8 },
    #[error("no string through {cell} reads {}; the coins in line with it are {}", spell(.written), .lines.iter().map(|line| spell(line)).collect::<Vec<_>>().join(" and "))]
    NoSuchString { cell: Cell, written: Vec<u8>, lines: Vec<Vec<u8>> },
    #[error("no string of the deal reads {}", spell(.0))]
    NotInTheDeal(Vec<u8>),
    #[error("its coins are no longer all there, whichever ones the earlier moves removed")]
    NoStringLeft,
}

impl Mathrix {
    /// Finds a string through `cell` that reads `written`, in one direction or the other, and gives
    /// its cells in that direction.
    pub(crate) fn find_string(
        &self,
        coins: u64,
        cell: Cell,
        written: &[u8],
    ) -> Result<Vec<Cell>, IllegalRemoval> {
        let strings = self.strings_through(coins, cell)?;
        let fits = |string: &[u8]| string == written || string.iter().rev().eq(written);
        if let Some((cells, string)) = strings.iter().find(|(_, string)| fits(string)) {
            let mut cells: Vec<Cell> = self.board().cells_in(*cells).collect();
            if string != written {
                cells.reverse();
            }
            return Ok(cells);
        }
        let reversed = |string: &[u8]| Vec::from_iter(string.iter().rev().copied());
        let readings = strings.iter().flat_map(|(_, string)| [string.clone(), reversed(string)]);
        let sorted = |coins: &[u8]| {
            let mut coins = coins.to_vec();
            hiptrix_core::sort_short(&mut coins, |&coin| coin);
            coins
        };
        let agreement =
            |reading: &Vec<u8>| reading.iter().zip(written).take_while(|(a, b)| a == b).count();
        let reorderings = readings.filter(|reading| sorted(reading) == sorted(written));
        if let Some(string) = reorderings.max_by_key(agreement) {
            let slip = agreement(&string);
            let (place, expected, written) = (slip + 1, string[slip], written[slip]);
            return Err(IllegalRemoval::OutOfOrder { string, place, expected, written });
        }
        let is_longest = |cells| strings.iter().all(|&(s, _)| s == cells || cells & !s != 0);
        let longest = strings.iter().filter(|&&(cells, _)| is_longest(cells));
        let lines = longest.map(|(_, string)| string.clone()).collect();
        Err(IllegalRemoval::NoSuchString { cell, written: written.to_vec(), lines })
    }

    /// Lists the strings through a coin that are still whole, or says why there is none.
    pub(crate) fn strings_through(
        &self,
        coins: u64,
        cell: Cell,
    ) -> Result<Vec<(u64, Vec<u8>)>, IllegalRemoval> {
        self.deal().coins.get(cell).ok_or(IllegalRemoval::OffBoard(cell))?;
        if coins & self.bit(cell) == 0 {
            return Err(IllegalRemoval::NoCoin(cell));
        }
        let mut strings = strings::all(&self.deal().coins, self.board());
        strings.retain(|&(cells, _)| cells & self.bit(cell) != 0 && cells & !coins == 0);
        if strings.is_empty() { Err(IllegalRemoval::Alone(cell)) } else { Ok(strings) }
    }
}
