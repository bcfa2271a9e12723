//! A year of daily puzzles for both games.

mod support;

use hiptrix::Grade;
use hiptrix_jobs::{Engine, Request};
use hiptrix_play::{DailyGame, GenerateRequest};
use support::Target::AtMost;
use support::{chosen, report, seconds};

fn main() {
    let engine = Engine { threads: 2, ..Engine::default() };
    let mut total = 0.0;
    for game in DailyGame::ALL.iter().copied().filter(|game| chosen(&game.to_string())) {
        for (&grade, count) in Grade::ALL.iter().zip([91, 91, 91, 92]) {
            let time = seconds(1, || {
                let batch = GenerateRequest::new(game, grade, count, 1)
                    .run(&engine, &())
                    .expect("a valid request");
                assert_eq!(batch.puzzles.len(), count as usize);
            });
            report(&format!("{game}, {grade}"), f64::from(count) / time, "/s", None);
            total += time;
        }
    }
    report("365 puzzles of each game, on two threads", total, "s", Some(AtMost(60.0)));
}
