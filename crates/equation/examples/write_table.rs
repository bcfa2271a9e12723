//! Rewrites `src/costs.bin` from the finder.

fn main() -> std::io::Result<()> {
    std::fs::write(
        concat!(env!("CARGO_MANIFEST_DIR"), "/src/costs.bin"),
        hiptrix_equation::table::derive(),
    )
}
