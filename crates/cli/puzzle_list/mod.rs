//! Lists of puzzles, as `export` and the editor's commands write them and as people edit them.

pub mod read;
pub mod write;
