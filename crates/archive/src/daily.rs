use hiptrix_play::{DailyGame, Error, Grade, Puzzle, Start};
use jiff::civil::Date;
use rusqlite::{Params, params};

use crate::{Archive, failure};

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
    pub fn game(&self) -> DailyGame {
        self.start.game()
    }
}

impl Archive {
    pub(crate) fn select(
        &self,
        condition: &str,
        parameters: impl Params,
    ) -> Result<Vec<Daily>, Error> {
        let sql = format!("SELECT date, id, grade, score, line FROM puzzles WHERE {condition}");
        let mut statement = self.database.prepare_cached(&sql).map_err(failure)?;
        let rows = statement.query_map(parameters, |row| row.try_into()).map_err(failure)?;
        let daily = |(date, id, grade, score, line): (String, String, String, u32, String)| {
            let start = id.parse().ok()?;
            let line = line.lines().map(str::to_owned).collect();
            Some(Daily { date: date.parse().ok()?, start, grade: grade.parse().ok()?, score, line })
        };
        rows.map(|row| {
            daily(row.map_err(failure)?).ok_or_else(|| failure("a puzzle in it is damaged"))
        })
        .collect()
    }

    /// Whoever made the puzzle, it is stored only if its line wins.
    pub(crate) fn insert(&self, daily: &Daily) -> Result<(), Error> {
        let Daily { date, start, grade, score, line } = daily;
        let id = start.id();
        let line = line.join("\n");
        if !Puzzle::from_start(start)?.check(&line)?.solved {
            return Err(failure(format!("the line given for {id} does not win")));
        }
        let [date, game, grade] = [date.to_string(), daily.game().to_string(), grade.to_string()];
        let sql = "INSERT INTO puzzles VALUES (?, ?, ?, ?, ?, ?, ?)";
        self.execute(sql, params![date, game, id, start.class(), grade, score, line])
    }
}
