//! Work on several threads whose results come out in order, as soon as they can.

use std::ops::ControlFlow;
use std::sync::{Mutex, mpsc};

/// Each thread may finish so many items while an earlier one is still in hand.
const ITEMS_AHEAD: usize = 64;

/// Passes the result of `work` on each item to `take`, until that fails or has had enough. A thread
/// whose result `is_large` waits until it has been taken, so that such results do not pile up.
pub fn for_each_in_order<T: Send, R: Send, E>(
    items: impl Iterator<Item = T> + Send,
    threads: usize,
    work: impl Fn(T) -> R + Sync,
    is_large: impl Fn(&R) -> bool + Sync,
    mut take: impl FnMut(R) -> Result<ControlFlow<()>, E>,
) -> Result<(), E> {
    // Each item has a channel for its result, and those channels queue up in the items' order.
    let (queue, queued) = mpsc::sync_channel(threads * ITEMS_AHEAD);
    let waiting = Mutex::new(items.fuse());
    std::thread::scope(|scope| {
        for queue in vec![queue; threads] {
            let (waiting, work, is_large) = (&waiting, &work, &is_large);
            let next = move || {
                let mut waiting = waiting.lock().expect("not poisoned");
                let item = waiting.next()?;
                let (sender, receiver) = mpsc::sync_channel(1);
                queue.send(receiver).ok().map(|()| (item, sender))
            };
            scope.spawn(move || {
                while let Some((item, sender)) = next() {
                    let result = work(item);
                    let (receipt, taken) = mpsc::sync_channel::<()>(0);
                    let must_wait = is_large(&result);
                    // Sending fails only once nobody wants more results.
                    if sender.send((result, receipt)).is_ok() && must_wait {
                        drop(sender);
                        let _ = taken.recv();
                    }
                }
            });
        }
        for (result, _receipt) in queued.into_iter().map_while(|receiver| receiver.recv().ok()) {
            if take(result)?.is_break() {
                break;
            }
        }
        Ok(())
    })
}
