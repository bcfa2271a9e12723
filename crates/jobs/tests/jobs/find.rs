//! Searches, against looking at every arrangement with the twin.

use std::collections::{BTreeMap, BTreeSet};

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
        });
        class.arrangements += 1;
    }
    classes
}

#[test]
fn every_filter_matches_naive() {
    for (board, pieces) in [("3x3", 0), ("3x3", 3), ("3x3", 4), ("3x3", 9), ("4x3", 6), ("3x4", 9)]
    {
        let classes = every_class(board.parse().unwrap(), pieces);
        let highest = classes.values().map(|class| class.solutions).max();
        for solutions in [None, Some(0), Some(1), Some(2), Some(6), Some(101), highest] {
            for (square_free, most_solutions) in
                [(false, false), (true, false), (false, true), (true, true)]
            {
                let mut expected: Vec<&Class> = classes.values().collect();
                expected.retain(|class| !(square_free && class.has_square));
                expected.retain(|class| solutions.is_none_or(|wanted| class.solutions == wanted));
                let most = expected.iter().map(|class| class.solutions).max();
                expected.retain(|class| !most_solutions || Some(class.solutions) == most);

                let request = request(
                    board,
                    pieces,
                    FindOptions { square_free, solutions, most_solutions, limit: 5 },
                );
                let found = find(request);
                let arrangements = expected.iter().map(|class| class.arrangements).sum();
                assert_eq!(
                    (found.matches, found.arrangements),
                    (expected.len() as u64, arrangements),
                    "{request:?}"
                );
                assert_eq!(found.positions.len(), expected.len().min(5));
                for listed in found.positions {
                    let twin = Twin::hip(&listed.position);
                    let class = &classes[&twin.class(&twin.start)];
                    assert!(
                        expected.iter().any(|&other| std::ptr::eq(other, class)),
                        "{request:?}"
                    );
                    assert_eq!(listed.solutions, class.solutions);
                }
            }
        }
    }
}

/// No count on 8×8 can take the small tables, so these are layered counts within the search.
#[test]
fn listed_positions_that_need_a_layered_count_match_naive() {
    let found = find(request("8x8", 5, FindOptions { limit: 40, ..FindOptions::default() }));
    assert!(found.positions.iter().any(|listed| listed.solutions > 0));
    for listed in found.positions {
        let twin = Twin::hip(&listed.position);
        assert_eq!(listed.solutions, twin.explore()[&twin.start].solutions.into());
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
