//! Each grade's rate, and a year of daily puzzles for both games.

mod support;

use hiptrix::Grade;
use hiptrix_archive::{Archive, Changes};
use hiptrix_jobs::{Request, RunOptions};
use hiptrix_play::GameKind::{Hip, Mathrix};
use hiptrix_play::GenerateRequest;
use jiff::Timestamp;
use jiff::civil::date;
use support::Target::AtMost;
use support::{chosen, report, seconds};

const PUZZLES: u32 = 100;

fn main() {
    let run = RunOptions { threads: 2, ..RunOptions::default() };
    let generate = &mut |request: &GenerateRequest| Ok(request.run(&run)?);
    let boards = [(Hip, "6x6"), (Mathrix, "3x4"), (Mathrix, "4x6")];
    for (game, board) in boards.into_iter().filter(|(game, _)| chosen(&game.to_string())) {
        for &grade in Grade::ALL {
            let mut request = GenerateRequest::new(game, grade, PUZZLES, 1);
            request.options.board = board.parse().ok();
            let time = seconds(1, || {
                assert_eq!(generate(&request).expect("a set").puzzles.len(), PUZZLES as usize);
            });
            report(&format!("{game} {board}, {grade}"), f64::from(PUZZLES) / time, "/s", None);
        }
    }
    if chosen("year") {
        let time = seconds(1, || {
            let folder = tempfile::tempdir().expect("a folder");
            let archive = Archive::open_or_create(&folder.path().join("archive")).expect("a file");
            let year = (date(2027, 1, 1), 365);
            let empty = archive.read().expect("a new archive");
            let added = archive.publish(empty, &Changes::default(), year, Timestamp::now, generate);
            assert_eq!(added.expect("a year").len(), 2 * 365);
        });
        report("publishing a year of both games, on two threads", time, "s", Some(AtMost(60.0)));
    }
}
