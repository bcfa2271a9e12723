use hiptrix_notation::{Cell, Grid, Mark, Step, decode, read_pieces, read_steps};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

fn grids() -> impl Strategy<Value = Grid<Mark>> {
    let marks = prop::collection::vec(select(&[Mark::Piece, Mark::Empty, Mark::OffBoard][..]), 64);
    (1..=8_u8, 1..=8_u8, marks).prop_map(|(rows, columns, marks)| {
        Grid::from_fn(rows, columns, |cell| marks[usize::from(cell.rank * 8 + cell.file)])
    })
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let cell = || (0..26_u8, 0..99_u8).prop_map(|(file, rank)| Cell { file, rank });
    prop::collection::vec((cell(), cell()).prop_map(|(from, to)| Step { from, to }), 0..8)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_clean_form_reads_back(grid in grids()) {
        prop_assert_eq!(read_pieces(&grid.to_string()), Ok(grid));
    }

    #[test]
    fn a_diagram_reads_back(
        grid in grids(),
        symbols in select(&[['x', '.', '#'], ['1', '0', '#'], ['●', '○', '#'], ['o', '-', '#']][..]),
        title in select(&["", "Hip Solitaire\n", "# saved 1/2/2026\n"][..]),
    ) {
        let diagram = grid.diagram(|_, mark| symbols[mark as usize]);
        prop_assert_eq!(read_pieces(&format!("{title}{diagram}")), Ok(grid));
    }

    #[test]
    fn a_sheet_with_blanks_is_read_or_refused_but_never_misread(
        grid in grids().prop_filter("one column has no separators", |grid| grid.columns() > 1),
        separator in select(&[",", ";", "\t"][..]),
    ) {
        let clean = grid.to_string();
        let row = |row: &str| row.matches(|_| true).collect::<Vec<_>>().join(separator);
        let sheet = clean.split('/').map(row).collect::<Vec<_>>().join("\r\n");
        prop_assert_eq!(read_pieces(&sheet), Ok(grid.clone()));
        if let Ok(read) = read_pieces(&sheet.replace('.', "")) {
            prop_assert_eq!(read, grid);
        }
    }

    #[test]
    fn a_move_list_reads_back(
        steps in steps(),
        joiner in select(&["-", " – ", "", " ", "x", "->", " to "][..]),
        separator in select(&["\n", " ", ", "][..]),
    ) {
        let moves = steps.iter().zip(1..).map(|(step, n)| format!("{n}. {}{joiner}{}", step.from, step.to));
        prop_assert_eq!(read_steps(&moves.collect::<Vec<_>>().join(separator)), Ok(steps));
    }

    #[test]
    fn no_input_panics(text in "([-xo.#0-3abc●…é ,;|/\t\n\"():]|move|Title){0,30}", bytes: Vec<u8>) {
        for text in [text, decode(&bytes).unwrap_or_default()] {
            let _ = (read_pieces(&text), read_steps(&text), text.parse::<Cell>());
        }
    }
}
