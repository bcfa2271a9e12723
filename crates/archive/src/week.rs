//! The settings that differ from one day of the week to another.

use std::fmt::{self, Display};
use std::str::FromStr;

use hiptrix_play::{FULL_BOARD, Grade, SMALL_BOARD, Size, check_mathrix_board};
use jiff::civil::Date;

/// A value for each day, from Monday.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Week<T>([T; 7]);

pub type Pattern = Week<Grade>;
/// The boards of The Mathrix.
pub type Boards = Week<Size>;

impl<T: Copy> Week<T> {
    pub fn on(self, date: Date) -> T {
        self.0[date.weekday().to_monday_zero_offset() as usize]
    }

    /// Reads seven words, or one for every day.
    fn read(text: &str, plural: &str) -> Result<Self, String>
    where
        T: FromStr<Err: Display>,
    {
        let words = text.split([',', ' ']).filter(|word| !word.is_empty());
        let days: Result<Vec<T>, _> = words.map(str::parse).collect();
        match days.map_err(|cause| cause.to_string())?[..] {
            [every_day] => Ok(Self([every_day; 7])),
            ref days => days
                .try_into()
                .map(Self)
                .map_err(|_| format!("give seven {plural}, from Monday, or one for every day")),
        }
    }
}

impl<T: Display> Display for Week<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.each_ref().map(T::to_string).join(","))
    }
}

impl Default for Pattern {
    fn default() -> Self {
        use Grade::{Easy, Expert, Hard, Medium};
        Self([Easy, Medium, Medium, Hard, Hard, Expert, Expert])
    }
}

impl FromStr for Pattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::read(text, "grades")
    }
}

impl Default for Boards {
    /// A few minutes' play on weekdays, and the inventor's board at the weekend.
    fn default() -> Self {
        let small = SMALL_BOARD;
        Self([small, small, small, small, small, FULL_BOARD, FULL_BOARD])
    }
}

impl FromStr for Boards {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let boards = Self::read(text, "boards")?;
        let checked = boards.0.into_iter().try_for_each(check_mathrix_board);
        checked.map(|()| boards).map_err(|cause| cause.to_string())
    }
}
