//! The boards that have a census, so that its loops can be compiled for each.

/// Evaluates `$work` with a board's rows and columns as the two constants named.
macro_rules! with_sides {
    ($size:expr, |$rows:ident, $columns:ident| $work:expr) => {
        with_sides!($size, $rows, $columns, $work; 1 x 6, 2 x 3, 2 x 6, 3 x 4, 3 x 6, 4 x 6, 5 x 6, 6 x 6)
    };
    ($size:expr, $rows:ident, $columns:ident, $work:expr; $($high:literal x $wide:literal),*) => {
        match ($size.rows, $size.columns) {
            $(($high, $wide) => {
                const $rows: usize = $high;
                const $columns: usize = $wide;
                $work
            })*
            _ => unreachable!("no census has a {} board", $size),
        }
    };
}

pub(super) use with_sides;
