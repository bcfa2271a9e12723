//! Work on several threads whose results come out in order, as soon as they can.

use std::ops::ControlFlow;
use std::sync::{Mutex, mpsc};

/// Each thread may finish so many items while an earlier one is still in hand.
const ITEMS_AHEAD: usize = 64;

/// Passes the result of `work` on each item to `take`, until that fails or has had enough.
pub fn for_each_in_order<T: Sync, R: Send, E>(
    items: &[T],
    threads: usize,
    work: impl Fn(&T) -> R + Sync,
    mut take: impl FnMut(R) -> Result<ControlFlow<()>, E>,
) -> Result<(), E> {
    // Each item has a channel for its result, and those channels queue up in the items' order.
    let (queue, queued) = mpsc::sync_channel(threads * ITEMS_AHEAD);
    let waiting = Mutex::new(items.iter());
    std::thread::scope(|scope| {
        for queue in vec![queue; threads] {
            let next = {
                let waiting = &waiting;
                move || {
                    let mut waiting = waiting.lock().expect("not poisoned");
                    let item = waiting.next()?;
                    let (sender, receiver) = mpsc::sync_channel(1);
                    queue.send(receiver).ok().map(|()| (item, sender))
                }
            };
            let work = &work;
            scope.spawn(move || {
                while let Some((item, sender)) = next() {
                    // This fails only once nobody wants more results.
                    let _ = sender.send(work(item));
                }
            });
        }
        for result in queued.into_iter().map_while(|receiver| receiver.recv().ok()) {
            if take(result)?.is_break() {
                break;
            }
        }
        Ok(())
    })
}
