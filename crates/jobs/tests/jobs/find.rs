//! Searches, against looking at every arrangement with the twin.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use hiptrix_core::subsets;
use hiptrix_jobs::find::{FindOptions, FindRequest, Found};
use hiptrix_jobs::{Request, RunOptions};
use hiptrix_notation::Size;
use hiptrix_play::GameKind;
use hiptrix_testkit::steps::{Position, Twin};

fn request(board: &str, pieces: u8, options: FindOptions) -> FindRequest {
    FindRequest {
        game: GameKind::Hip,
        board: board.parse().unwrap(),
        pieces,
        options,
        table: false,
    }
}

fn find(request: FindRequest) -> Found {
    request.run(&RunOptions::default()).unwrap()
}

struct Class {
    arrangements: u64,
    solutions: u128,
    has_square: bool,
    is_symmetric: bool,
}

fn has_square(pieces: &BTreeSet<(i32, i32)>) -> bool {
    let sides = pieces.iter().flat_map(|a| pieces.iter().map(move |b| (*a, *b)));
    sides.filter(|(a, b)| a != b).any(|((ax, ay), (bx, by))| {
        let (x, y) = (ay - by, bx - ax);
        pieces.contains(&(ax + x, ay + y)) && pieces.contains(&(bx + x, by + y))
    })
}

fn every_class(board: Size, pieces: u8) -> BTreeMap<Position, Class> {
    let mut classes = BTreeMap::new();
    for cells in subsets((1 << board.cells()) - 1, pieces.into()) {
        let marks: Vec<u8> =
            (0..board.cells()).map(|cell| b".x"[cells as usize >> cell & 1]).collect();
        let rows: Vec<_> =
            marks.chunks(board.columns.into()).map(String::from_utf8_lossy).collect();
        let twin = Twin::hip(&rows.join("/"));
        let class = classes.entry(twin.class(&twin.start)).or_insert_with(|| Class {
            arrangements: 0,
            solutions: twin.explore()[&twin.start].solutions.into(),
            has_square: has_square(&twin.start.pieces),
            is_symmetric: false,
        });
        class.arrangements += 1;
    }
    let symmetries = if board.rows == board.columns { 8 } else { 4 };
    classes.values_mut().for_each(|class| class.is_symmetric = class.arrangements < symmetries);
    classes
}

#[test]
fn every_filter_matches_naive() {
    for (board, pieces) in [("3x3", 0), ("3x3", 3), ("3x3", 4), ("3x3", 9), ("4x3", 6), ("3x4", 9)]
    {
        let classes = every_class(board.parse().unwrap(), pieces);
        let highest = classes.values().map(|class| class.solutions).max().unwrap();
        let exact = [0, 1, 2, 6, 101, highest].map(|solutions| solutions..=solutions);
        let ranges = [0..=2, 2..=9, 3..=200, 1..=u128::MAX, 4..=u128::MAX, 0..=u128::MAX];
        for range in exact.into_iter().chain(ranges).map(Some).chain([None]) {
            for switches in 0..8 {
                let [square_free, symmetric, most_solutions] =
                    [1, 2, 4].map(|it| switches & it != 0);
                let mut expected = Vec::from_iter(&classes);
                expected.retain(|(_, class)| !(square_free && class.has_square));
                expected.retain(|(_, class)| !symmetric || class.is_symmetric);
                expected.retain(|(_, class)| range.iter().all(|it| it.contains(&class.solutions)));
                let most = expected.iter().map(|(_, class)| class.solutions).max();
                expected.retain(|(_, class)| !most_solutions || Some(class.solutions) == most);

                let solutions_in = range.clone().map(Into::into);
                let filters =
                    FindOptions { square_free, symmetric, most_solutions, ..Default::default() };
                let options = FindOptions { solutions_in, limit: 5, ..filters };
                assert_finds(request(board, pieces, options), &expected.into_iter().collect());
            }
        }
    }
}

fn assert_finds(request: FindRequest, expected: &BTreeMap<&Position, &Class>) {
    let class_of = |position: &str| {
        let twin = Twin::hip(position);
        twin.class(&twin.start)
    };
    let found = find(request);
    let arrangements = expected.values().map(|class| class.arrangements).sum();
    let totals = (expected.len() as u64, arrangements);
    assert_eq!((found.matches, found.arrangements), totals, "{request:?}");
    assert_eq!(found.positions.len(), expected.len().min(5));
    for listed in &found.positions {
        assert_eq!(listed.solutions, Some(expected[&class_of(&listed.position)].solutions));
    }

    let all =
        find(FindRequest { options: FindOptions { list: true, ..request.options }, ..request });
    let mut classes = Vec::from_iter(all.positions.iter().map(|listed| class_of(&listed.position)));
    classes.sort();
    assert!(classes.iter().eq(expected.keys().copied()), "{request:?}");
}

/// This layer takes many stages, and has more matches than a plan may hold.
#[test]
fn a_long_list_is_whole_and_in_the_usual_order_and_can_be_broken_off() {
    let options = FindOptions { square_free: true, ..FindOptions::default() };
    let first_ten = find(request("5x5", 12, options));
    let all = find(request("5x5", 12, FindOptions { list: true, ..options }));
    let distinct = BTreeSet::from_iter(all.positions.iter().map(|listed| &listed.position));
    assert_eq!((distinct.len() as u64, all.arrangements), (first_ten.matches, 497_940));
    assert!(first_ten.positions.iter().zip(&all.positions).all(|(a, b)| a.position == b.position));

    let endless = request("8x8", 12, FindOptions::default());
    let broken_off = endless.for_each(&RunOptions::default(), |_| ControlFlow::Break(()));
    assert_eq!(broken_off.unwrap(), None);
}

/// No count on 8×8 can take the small tables, so these are layered counts within the search.
#[test]
fn listed_positions_that_need_a_layered_count_match_naive() {
    let found = find(request("8x8", 5, FindOptions { limit: 40, ..FindOptions::default() }));
    assert!(found.positions.iter().any(|listed| listed.solutions > Some(0)));
    for listed in found.positions {
        let twin = Twin::hip(&listed.position);
        assert_eq!(listed.solutions, Some(twin.explore()[&twin.start].solutions.into()));
    }
}

/// These are rows 4 and 5 of OEIS A240444, by Heinrich Ludwig, each with the zero that follows it.
#[test]
fn square_free_arrangements_are_those_of_a240444() {
    let rows: [(&str, &[u64]); 2] = [
        ("4x4", &[1, 16, 120, 560, 1800, 4128, 6726, 7492, 5238, 1924, 232, 0]),
        (
            "5x5",
            &[
                1, 25, 300, 2300, 12600, 52080, 166702, 416622, 808488, 1196196, 1306464, 1001364,
                497940, 141336, 18208, 636, 0,
            ],
        ),
    ];
    for (board, row) in rows {
        for (pieces, &arrangements) in (0..).zip(row) {
            let options = FindOptions { square_free: true, limit: 0, ..FindOptions::default() };
            let found = find(request(board, pieces, options));
            assert_eq!(found.arrangements, arrangements, "{pieces} on {board}");
        }
    }
}
