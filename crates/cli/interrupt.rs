use crate::output::{Exit, tell};
use crate::progress::clear_bar;

/// From now on, Ctrl-C says `farewell` and ends the process.
pub fn exit_saying(farewell: &'static str) {
    // Without the handler, an interrupt still ends the process, only less tidily.
    let _ = ctrlc::set_handler(move || exit_now_saying(farewell));
}

pub fn exit_now_saying(farewell: &str) -> ! {
    clear_bar();
    tell(farewell);
    std::process::exit(Exit::Interrupted as i32)
}
