use tokio::runtime::{Builder, Runtime};

use crate::error::{Error, failure};

pub fn runtime(threads: usize) -> Result<Runtime, Error> {
    let runtime = Builder::new_multi_thread().worker_threads(threads).enable_all().build();
    runtime.map_err(|cause| failure(format!("cannot start a thread: {cause}")))
}
