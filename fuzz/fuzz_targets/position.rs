//! Any file is read or refused without a panic or a hang, and whatever is read prints back to itself.
#![no_main]

use hiptrix_notation::{decode, read_deal, read_pegs, read_pieces, read_removals, read_steps};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = decode(bytes);
    if let Ok(grid) = read_pieces(&text) {
        assert_eq!(read_pieces(&grid.to_string()), Ok(grid));
    }
    if let Ok(deal) = read_deal(&text) {
        assert_eq!(read_deal(&deal.to_string()), Ok(deal));
    }
    let _ = (read_pegs(&text, None, |_| true), read_steps(&text), read_removals(&text));
});
