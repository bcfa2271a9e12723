use std::fmt;

use hiptrix_notation::counted;
use serde::{Deserialize, Serialize};

use crate::AsOptionalText;

/// What is exactly known about a puzzle that can be solved. A figure that would take too long to
/// find is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Facts {
    /// The number of solutions.
    #[serde(with = "AsOptionalText")]
    pub solutions: Option<u128>,
    /// The moves of the shortest solution.
    pub shortest: Option<u8>,
    /// Mathrix: the fewest equations beyond the routine ones that a solution needs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub discoveries: Option<u8>,
}

impl fmt::Display for Facts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let solutions = self.solutions.map(|solutions| counted(solutions, "solution"));
        let parts = [
            Some(solutions.unwrap_or_else(|| "too many games to count quickly".to_owned())),
            self.shortest.map(|moves| format!("the shortest has {}", counted(moves, "move"))),
            self.discoveries.map(|fewest| counted(fewest, "discovery")),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join("; "))
    }
}
