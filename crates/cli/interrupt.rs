use std::sync::LazyLock;

use tokio::runtime::Runtime;
use tokio::signal::unix::{SignalKind, signal};

use crate::output::{Exit, tell};
use crate::progress::clear_bar;

/// The handler has a thread of its own, as the command may have no runtime, or may be blocking its own.
static RUNTIME: LazyLock<Option<Runtime>> = LazyLock::new(|| crate::runtime::runtime(1).ok());

/// From now on, Ctrl-C says `farewell` and ends the process.
pub fn exit_saying(farewell: &'static str) {
    // Without the handler, an interrupt still ends the process, only less tidily.
    let Some(runtime) = &*RUNTIME else { return };
    let _inside = runtime.enter();
    if let Ok(mut interrupts) = signal(SignalKind::interrupt()) {
        runtime
            .spawn(async move { interrupts.recv().await.inspect(|()| exit_now_saying(farewell)) });
    }
}

pub fn exit_now_saying(farewell: &str) -> ! {
    clear_bar();
    tell(farewell);
    std::process::exit(Exit::Interrupted as i32)
}
