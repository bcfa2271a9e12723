//! The arguments that name a puzzle.

use std::path::{Path, PathBuf};

use clap::{Arg, Args};
use hiptrix_notation::{Cause, Place};
use hiptrix_play::{GameKind, GameOptions, Puzzle, RuleSet, Start};

use crate::args::one_of;
use crate::error::{Error, bad_input};
use crate::input;
use crate::output::tell;

#[derive(Args)]
pub struct PuzzleArgs {
    /// The game
    #[arg(ignore_case = true, value_parser = one_of(GameKind::ALL))]
    pub game: GameKind,
    /// Rows joined by '/', top rank first: x is a piece, . is empty, # is off the board.
    /// Mathrix coins are 0 to 5. Also a puzzle's id, or for peg english or french [default: the game's usual start]
    position: Option<String>,
    /// Read the position from a file; - is standard input
    #[arg(long, value_name = "PATH", conflicts_with = "position")]
    file: Option<PathBuf>,
    #[command(flatten)]
    options: GameOptions,
}

/// Narrows [`PuzzleArgs`] to the daily games, for the commands that need a grade.
pub fn for_daily_games(arg: Arg) -> Arg {
    match arg.get_id().as_str() {
        "game" => arg.value_parser(one_of(GameKind::DAILY)),
        "position" => arg.help("Rows joined by '/', top rank first: x is a piece, . is empty, and Mathrix coins are 0 to 5. Also a puzzle's id [default: the game's usual start]"),
        "finish" => arg.help("Mathrix: the last coin must lie on CELL"),
        "marks" => arg.help("Hip: the marks that the board is drawn with, such as o,x"),
        "marked" => arg.hide(true),
        _ => arg,
    }
}

impl PuzzleArgs {
    pub fn puzzle(&self) -> Result<Puzzle, Error> {
        self.read(None).map(|(puzzle, _)| puzzle)
    }

    /// Gives the puzzle and the options that were chosen for it. A Mathrix deal is played under
    /// `usual_rules` unless the user gives others, or an id.
    pub fn read(&self, usual_rules: Option<RuleSet>) -> Result<(Puzzle, GameOptions), Error> {
        let (puzzle, options) = self.read_quietly(usual_rules)?;
        if let Some(remark) = puzzle.remark() {
            tell(&format!("note: {remark}"));
        }
        Ok((puzzle, options))
    }

    /// Does the same, and makes no remark on the position.
    pub fn read_quietly(
        &self,
        usual_rules: Option<RuleSet>,
    ) -> Result<(Puzzle, GameOptions), Error> {
        let from_file = self.file.as_deref().map(input::read).transpose()?;
        self.read_position(from_file.as_deref().or(self.position.as_deref()), 1, usual_rules)
    }

    /// Does the same for a position that begins on some line of another text.
    pub fn read_position(
        &self,
        position: Option<&str>,
        first_line: usize,
        usual_rules: Option<RuleSet>,
    ) -> Result<(Puzzle, GameOptions), Error> {
        let default_rules = match position.and_then(Start::from_id).transpose()? {
            Some(start) => start.rules(),
            None => usual_rules.filter(|_| self.game == GameKind::Mathrix),
        };
        let mut options = self.options.clone();
        options.rules = options.rules.or(default_rules);
        let puzzle = Puzzle::new(self.game, position, &options)
            .map_err(|error| self.explain(error, first_line))?;
        // From here on the position is in its clean form.
        options.marks = None;
        Ok((puzzle, options))
    }

    /// Refuses the options that would be wrong for every position.
    pub fn check_options(&self) -> Result<(), Error> {
        Ok(self.options.check(self.game)?)
    }

    /// Says whether a line of a file is a comment. None is, if `#` can begin a board.
    pub fn is_comment(&self, line: &str) -> bool {
        let is_mark = self.game == GameKind::Peg
            || self.options.marks.as_ref().is_some_and(|marks| marks.uses('#'));
        line.starts_with('#') && !is_mark
    }

    /// A position that cannot be read may be the name of a file that holds one, or have other marks.
    fn explain(&self, mut error: hiptrix_play::Error, first_line: usize) -> Error {
        if let Some(path) = self.position.as_ref().filter(|path| Path::new(path).is_file()) {
            return bad_input(format!("{path} is a file, not a position: use --file {path}"));
        }
        if let Some(hiptrix_notation::Error { place, cause, .. }) = error.unreadable_mut() {
            // The reader sees one position, and counts its lines from 1.
            if let Place::Line { number, .. } = place {
                *number += first_line - 1;
            }
            if let Cause::UnknownMarks(_) = cause {
                *cause = format!("{cause}, or name other marks with --marks").into();
            }
        }
        error.into()
    }
}
