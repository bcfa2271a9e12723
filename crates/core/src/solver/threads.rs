//! How the solver spreads its work without starting a thread of its own.

/// A piece of work that does not depend on the others of its round.
pub type Chore<'a> = Box<dyn FnOnce() + Send + 'a>;

/// The threads that the caller lends to the solver. No result depends on them.
pub trait Threads: Sync {
    /// Runs every chore, in any order, and returns when all are done.
    fn run_all(&self, chores: Vec<Chore<'_>>);
}

/// Does everything on the calling thread, as a browser must.
pub struct OneThread;

impl Threads for OneThread {
    fn run_all(&self, chores: Vec<Chore<'_>>) {
        chores.into_iter().for_each(|chore| chore());
    }
}
