use std::io;
use std::path::PathBuf;

use hiptrix_play::{GameKind, RuleSet};
use jiff::civil::Date;

use crate::file::FORMAT;
use crate::{MOST_DAYS, Shortage};

/// Why an archive could not be read or changed. Whatever the error, the file is as it was.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot create {0}: {1}")]
    CannotCreate(PathBuf, io::Error),
    #[error("the archive {0} cannot be opened: {1}")]
    CannotOpen(PathBuf, rusqlite::Error),
    #[error("the archive {0} is not a file that exists")]
    Missing(PathBuf),
    #[error("the archive {0} is an empty file")]
    Empty(PathBuf),
    #[error("the archive {0} is some other kind of file")]
    OtherKind(PathBuf),
    #[error(
        "the archive {0} has format {1}, and this Hiptrix reads up to {FORMAT}: upgrade to use it"
    )]
    Newer(PathBuf, i64),
    #[error("publish 1 to {MOST_DAYS} days at a time, within the years 1 to 9999")]
    DaysOutOfRange,
    #[error("{1} has no {0} puzzle: publish that day first")]
    Unpublished(GameKind, Date),
    #[error("{0} has been released, and a released puzzle never changes")]
    Released(Date),
    #[error("a daily puzzle has the usual goal")]
    UnusualGoal,
    #[error("this puzzle cannot be solved{}", under(*.0))]
    Unsolvable(Option<RuleSet>),
    #[error("this puzzle is solved already")]
    AlreadySolved,
    #[error("this puzzle, or a rotation or mirror image, is the one of {0}")]
    Repeated(Date),
    #[error(transparent)]
    Puzzle(#[from] hiptrix_play::Error),

    #[error("the archive {path} is damaged in {place}: restore it from a backup")]
    Damaged { path: PathBuf, place: String },
    #[error("cannot use the archive: {0}")]
    Database(#[from] rusqlite::Error),
    #[error("cannot use the archive: {0}")]
    NoSecret(getrandom::Error),
    #[error("cannot use the archive: others keep publishing the same puzzles")]
    Contended,
    #[error("cannot use the archive: the line given for {id} does not win")]
    LosingLine { id: String },
    #[error(transparent)]
    Shortage(#[from] Shortage),
    /// This is the error that the caller's own [`Generator`](crate::Generator) gave.
    #[error(transparent)]
    Generator(Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    /// Whether the request is to blame, and not the circumstances.
    pub fn is_bad_input(&self) -> bool {
        use Error::{Contended, Damaged, Database, Generator, LosingLine, NoSecret, Shortage};
        !matches!(
            self,
            Damaged { .. }
                | Database(_)
                | NoSecret(_)
                | Contended
                | LosingLine { .. }
                | Shortage(_)
                | Generator(_)
        )
    }
}

fn under(rules: Option<RuleSet>) -> String {
    rules.map_or_else(String::new, |rules| format!(" under the {rules} rules"))
}
