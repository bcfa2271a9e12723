//! Counting a puzzle's positions, games and solutions.

mod endings;
mod mathrix_forecast;
mod method;
mod own_game;
mod request;
mod result;
mod totals;

pub use endings::EndingList;
pub use own_game::{Solitaire, count_own_game};
pub use request::{CountOptions, CountRequest};
pub use result::{CountResult, Totals};
pub use totals::{Count, Ending, FirstMove, Layer, Length};
