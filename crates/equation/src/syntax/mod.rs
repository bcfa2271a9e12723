//! Equations as text.

mod latex;
mod names;
mod parser;
mod printer;
mod tokens;

pub(crate) use tokens::is_bare;

pub const MAX_CHARACTERS: usize = 1000;
/// Brackets, or operations, may stand this deep inside one another.
pub const MAX_DEPTH: usize = 100;
