use hiptrix_notation::{Cell, Marks};
use serde::{Deserialize, Serialize};

#[cfg(feature = "clap")]
use crate::args::one_of;
use crate::{GameKind, OptionError, RuleSet};

/// Changes to a game's rules or goal. An option that the game does not have is an error.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct GameOptions {
    /// Hip and peg: the marks that the board is drawn with, such as o,x or 1,0,-1
    #[serde(skip)]
    #[cfg_attr(feature = "clap", arg(long, value_name = "PIECE,EMPTY[,OFF]"))]
    #[cfg_attr(feature = "clap", arg(allow_hyphen_values = true))]
    pub marks: Option<Marks>,
    /// Hip: accept any game that ends with N pieces or fewer [default: 3]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", help_heading = "Goal"))]
    pub goal: Option<u8>,
    /// Mathrix: the operations allowed [default: classic]
    #[cfg_attr(feature = "clap", arg(long, ignore_case = true, help_heading = "Goal"))]
    #[cfg_attr(feature = "clap", arg(value_parser = one_of(RuleSet::ALL)))]
    pub rules: Option<RuleSet>,
    /// Mathrix and peg: the last piece must stand on CELL
    #[cfg_attr(feature = "clap", arg(long, value_name = "CELL", help_heading = "Goal"))]
    pub finish: Option<Cell>,
    /// Peg: the last peg must be the one that started on CELL
    #[cfg_attr(feature = "clap", arg(long, value_name = "CELL", help_heading = "Goal"))]
    pub marked: Option<Cell>,
}

impl GameOptions {
    /// Lists the name and the value of each option that is given, but for the marks, which only say
    /// how to read a position. Stores know their job by this list, so a new option goes at its end.
    pub fn given(&self) -> impl Iterator<Item = (&'static str, String)> + use<> {
        let all = [
            ("goal", self.goal.map(|goal| goal.to_string())),
            ("rules", self.rules.map(|rules| rules.to_string())),
            ("finish", self.finish.map(|cell| cell.to_string())),
            ("marked", self.marked.map(|cell| cell.to_string())),
        ];
        all.into_iter().filter_map(|(name, value)| Some((name, value?)))
    }

    /// Refuses an option that the game does not have.
    pub fn check(&self, game: GameKind) -> Result<(), OptionError> {
        let taken: &[&str] = match game {
            GameKind::Hip => &["goal", "marks"],
            GameKind::Mathrix => &["rules", "finish"],
            GameKind::Peg => &["finish", "marked", "marks"],
        };
        let given = self.given().map(|(name, _)| (name, true));
        let options = Vec::from_iter(given.chain([("marks", self.marks.is_some())]));
        OptionError::check_taken(game, taken, &options)
    }
}
