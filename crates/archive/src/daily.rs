use hiptrix_jobs::{Error, GameKind, Grade, Puzzle, Start};
use jiff::civil::Date;
use rusqlite::{Params, params};

use crate::{Archive, failure};

/// Each day has one puzzle of each.
pub const GAMES: [GameKind; 2] = [GameKind::Hip, GameKind::Mathrix];

/// One game's puzzle of one day.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Daily {
    pub date: Date,
    pub start: Start,
    /// As it was graded when it was published.
    pub grade: Grade,
    pub score: u32,
    pub line: Vec<String>,
}

impl Daily {
    pub fn game(&self) -> GameKind {
        hiptrix_jobs::kind_of(&self.start)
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
            let (start, line) =
                (Start::from_id(&id)?.ok()?, line.lines().map(str::to_owned).collect());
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
        let (id, line) = (start.id(), line.join("\n"));
        if !Puzzle::from_id(&id)?.check(&line)?.solved {
            return Err(failure(format!("the line given for {id} does not win")));
        }
        let [date, game, grade] = [date.to_string(), daily.game().to_string(), grade.to_string()];
        let sql = "INSERT INTO puzzles VALUES (?, ?, ?, ?, ?, ?, ?)";
        self.execute(sql, params![date, game, id, start.class(), grade, score, line])
    }
}
