use std::fmt;

use hiptrix_notation::{counted, grouped, rounded};
use serde::{Deserialize, Serialize};

use crate::AsOptionalText;

/// What is exactly known about a puzzle that can be solved. A figure that would take too long to
/// find is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Facts {
    /// The number of solutions.
    #[serde(with = "AsOptionalText")]
    pub solutions: Option<u128>,
    /// The moves of the shortest solution.
    pub shortest: Option<u8>,
    /// Mathrix: the fewest equations beyond the routine ones that a solution needs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub discoveries: Option<u8>,
    /// Hip: the chance that random play wins, if the start is so large that its facts took a count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chance: Option<f64>,
}

/// A chance is always a number, and so equals itself.
impl Eq for Facts {}

impl fmt::Display for Facts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let solutions = self.solutions.map(|solutions| counted(solutions, "solution"));
        let parts = [
            Some(solutions.unwrap_or_else(|| "too many games to count quickly".to_owned())),
            self.shortest.map(|moves| format!("the shortest has {}", counted(moves, "move"))),
            self.discoveries.map(|fewest| counted(fewest, "discovery")),
            self.chance.map(|chance| format!("random play wins {}", one_game_in(chance))),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join("; "))
    }
}

/// Words a chance to four digits, such as "1 game in 161.7".
pub fn one_game_in(chance: f64) -> String {
    let games = rounded(1.0 / chance, 4);
    match games {
        _ if chance == 0.0 => "no game".to_owned(),
        _ if chance == 1.0 => "every game".to_owned(),
        ..1e3 => format!("1 game in {games}"),
        ..1e15 => format!("1 game in {}", grouped(games as u64)),
        _ => format!("1 game in {games:e}"),
    }
}
