//! Counting a puzzle's positions, games and solutions.

mod counting;
mod endings;
mod mathrix_needs;
mod method;
mod question;
mod request;
mod totals;

pub use endings::EndingList;
pub use method::{count_own_game, prepare};
pub use question::{Extras, Question};
pub use request::{CountRequest, CountResult, SolutionsOnly, Totals};
pub use totals::{Count, Ending, FirstMove, Layer, Length};
