//! Rewrites `src/costs.bin` and `src/efforts.bin`.

use hiptrix_equation::{RuleSet, table};

fn main() -> std::io::Result<()> {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let costs = RuleSet::ALL.iter().flat_map(|&rules| table::derive_costs(rules));
    std::fs::write(folder.join("costs.bin"), Vec::from_iter(costs))?;
    std::fs::write(folder.join("efforts.bin"), table::derive_efforts())
}
