//! What a store holds of a Mathrix census: its plan, and the reports of its tasks.

use hiptrix_mathrix::{Row, Tally};
use serde::{Deserialize, Serialize};

/// Version 1 ranks every exact census, and its tallies are bare numbers of deals. Version 2 merges
/// deals wherever the rules allow.
pub const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
pub struct CensusPlan {
    #[serde(default = "first_version")]
    pub version: u32,
    /// The first unit of work not yet done.
    pub next: u64,
    pub tally: StoredTally,
}

fn first_version() -> u32 {
    1
}

#[derive(Serialize, Deserialize)]
#[serde(from = "AnyVersion")]
pub struct StoredTally(pub Tally);

#[derive(Deserialize)]
#[serde(untagged)]
enum AnyVersion {
    First(Vec<u64>),
    Second(Tally),
}

impl From<AnyVersion> for StoredTally {
    fn from(stored: AnyVersion) -> Self {
        Self(match stored {
            AnyVersion::First(deals) => {
                let rows = deals.into_iter().map(|deals| Row { deals, example: None });
                Tally { rows: rows.collect(), with_good_pair: None }
            }
            AnyVersion::Second(tally) => tally,
        })
    }
}
