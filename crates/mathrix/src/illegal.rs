//! Finding the string that a written move refers to, or saying why there is none.

use hiptrix_equation::{Refusal, spell};
use hiptrix_notation::Cell;

use crate::{Mathrix, Take, strings};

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
}

impl Mathrix {
    /// Removes a coin by any equation.
    pub fn play(&self, coins: u64, take: Take) -> Result<u64, IllegalRemoval> {
        self.strings_through(coins, take.0)?;
        self.simplest(coins, take)
            .map(|_| coins ^ self.bit(take.0))
            .ok_or(IllegalRemoval::NoEquation(take.0))
    }

    /// Finds a string through `cell` that reads `written`, in one direction or the other, and gives
    /// its cells in that direction.
    pub fn find_string(
        &self,
        coins: u64,
        cell: Cell,
        written: &[u8],
    ) -> Result<Vec<Cell>, IllegalRemoval> {
        let strings = self.strings_through(coins, cell)?;
        for (cells, string) in &strings {
            let mut cells: Vec<Cell> = self.board().cells_in(*cells).collect();
            if string == written {
                return Ok(cells);
            }
            if string.iter().rev().eq(written) {
                cells.reverse();
                return Ok(cells);
            }
        }
        let readings = strings
            .iter()
            .flat_map(|(_, string)| [string.clone(), string.iter().rev().copied().collect()]);
        let sorted = |coins: &[u8]| {
            let mut coins = coins.to_vec();
            coins.sort_unstable();
            coins
        };
        let agreement =
            |reading: &Vec<u8>| reading.iter().zip(written).take_while(|(a, b)| a == b).count();
        match readings.filter(|reading| sorted(reading) == sorted(written)).max_by_key(agreement) {
            Some(string) => {
                let slip = agreement(&string);
                Err(IllegalRemoval::OutOfOrder {
                    place: slip + 1,
                    expected: string[slip],
                    written: written[slip],
                    string,
                })
            }
            None => {
                let is_longest = |cells: u64| {
                    strings.iter().all(|&(other, _)| other == cells || cells & !other != 0)
                };
                let lines = strings
                    .iter()
                    .filter(|(cells, _)| is_longest(*cells))
                    .map(|(_, string)| string.clone());
                Err(IllegalRemoval::NoSuchString {
                    cell,
                    written: written.to_vec(),
                    lines: lines.collect(),
                })
            }
        }
    }

    fn strings_through(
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
