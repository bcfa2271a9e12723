//! Rewrites `src/costs.bin` and `src/efforts.bin`.

use hiptrix_equation::table;

fn main() -> std::io::Result<()> {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    std::fs::write(folder.join("costs.bin"), table::derive())?;
    std::fs::write(folder.join("efforts.bin"), table::derive_efforts())
}
