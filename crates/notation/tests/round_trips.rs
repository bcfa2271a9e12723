use hiptrix_notation::{
    Cell, Grid, Mark, Removal, Step, decode, read_deal, read_pieces, read_removals, read_steps,
};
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

fn deals() -> impl Strategy<Value = Grid<Option<u8>>> {
    // Few values make it common for a column of coins to look like rank labels.
    let coins = (3..=6_u8)
        .prop_flat_map(|end| prop::collection::vec(prop::option::weighted(0.8, 0..end), 36));
    (1..=6_u8, 1..=6_u8, coins).prop_map(|(rows, columns, coins)| {
        Grid::from_fn(rows, columns, |cell| coins[usize::from(cell.rank * 6 + cell.file)])
    })
}

fn removals() -> impl Strategy<Value = Vec<Removal>> {
    let term = r"([0-5]|-[0-5]|2²|√4|3!|\|1-3\||c\(5, ?2\)|\[3-1\]|\(0 \+ 3\)\^0|log_2\(4\))";
    let side = format!("{term}(( [-+×:x] |[-+÷:]){term}){{0,2}}");
    let equation = prop::string::string_regex(&format!("{side}(=| = ){side}")).unwrap();
    let removal = (prop::option::weighted(0.8, equation), 0..6_u8, 0..6_u8)
        .prop_map(|(equation, file, rank)| Removal { equation, cell: Cell { file, rank } });
    prop::collection::vec(removal, 1..8)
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
    fn a_move_list_reads_back(
        steps in steps(),
        joiner in select(&["-", " – ", "", " ", "x", "->", " to "][..]),
        separator in select(&["\n", " ", ", "][..]),
    ) {
        let moves = steps.iter().zip(1..).map(|(step, n)| format!("{n}. {}{joiner}{}", step.from, step.to));
        prop_assert_eq!(read_steps(&moves.collect::<Vec<_>>().join(separator)), Ok(steps));
    }

    #[test]
    fn a_deal_reads_back(deal in deals()) {
        let diagram = deal.diagram(|_, coin| coin.map_or('.', |value| char::from(b'0' + value)));
        prop_assert_eq!(read_deal(&deal.to_string()), Ok(deal.clone()));
        // The label of a single file is also an ace.
        prop_assert!(deal.size().columns == 1 || read_deal(&diagram) == Ok(deal), "{}", diagram);
    }

    #[test]
    fn removals_read_back(
        removals in removals(),
        (header, form) in select(&[
            ("", "N. M\n"), ("", "N) M "), ("", "M, "), ("Game\n", "move N: M # note\n"),
            ("", "N: M\n"), ("number,move\n", "N,\"M\"\n"),
        ][..]),
    ) {
        let write = |(removal, n): (&Removal, u8)| form.replace('N', &n.to_string()).replace('M', &removal.to_string());
        let text: String = removals.iter().zip(1..).map(write).collect();
        prop_assert_eq!(read_removals(&format!("{header}{text}")), Ok(removals));
    }

    #[test]
    fn no_input_panics(text in "([-xo.#0-3abc●…é²=\\[\\] ,;|/\t\n\"():]|move|Title){0,30}", bytes: Vec<u8>) {
        for text in [text, decode(&bytes)] {
            let _ = (read_pieces(&text), read_steps(&text), text.parse::<Cell>());
            let _ = (read_deal(&text), read_removals(&text));
        }
    }
}
