use hiptrix_play::{GameKind, Grade, Puzzle, Start};
use jiff::civil::Date;
use rusqlite::params;

use crate::{Archive, Error};

/// One game's puzzle of one day.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Daily {
    pub date: Date,
    pub start: Start,
    /// The grade and the score are those that it had when it was published.
    pub grade: Grade,
    pub score: u32,
    pub line: Vec<String>,
}

impl Daily {
    pub fn game(&self) -> GameKind {
        self.start.game()
    }

    pub(crate) fn is_won_by_its_line(&self) -> bool {
        let verdict =
            Puzzle::from_start(&self.start).and_then(|puzzle| puzzle.check(&self.line.join("\n")));
        verdict.is_ok_and(|verdict| verdict.solved)
    }
}

impl Archive {
    /// Whoever made the puzzle, it is stored only if its line wins.
    pub(crate) fn insert(&self, daily: &Daily) -> Result<(), Error> {
        let Daily { date, start, grade, score, line } = daily;
        let id = start.id();
        let line = line.join("\n");
        if !daily.is_won_by_its_line() {
            return Err(Error::LosingLine { id });
        }
        let [date, game, grade] = [date.to_string(), daily.game().to_string(), grade.to_string()];
        let sql = "INSERT INTO puzzles VALUES (?, ?, ?, ?, ?, ?, ?)";
        self.execute(sql, params![date, game, id, start.class(), grade, score, line])
    }
}
