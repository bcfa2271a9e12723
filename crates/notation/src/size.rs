use std::fmt;
use std::str::FromStr;

/// A rectangle of cells, written `ROWSxCOLUMNS`. Whatever takes one refuses a side of zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// The ranks.
    pub rows: u8,
    /// The files.
    pub columns: u8,
}

impl Size {
    /// Counts the cells.
    pub fn cells(self) -> usize {
        usize::from(self.rows) * usize::from(self.columns)
    }

    /// Gives the rows or the columns, whichever are more.
    pub fn longer_side(self) -> u8 {
        self.rows.max(self.columns)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
        let size = |(rows, columns)| Some(Self { rows: side(rows)?, columns: side(columns)? });
        let sides = text.split_once(['x', 'X', '×', '*']);
        sides.and_then(size).ok_or("write a board's size as ROWSxCOLUMNS, such as 4x6")
    }
}
