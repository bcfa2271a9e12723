//! What an object's name says of where it came from.

/// Comes between an object's name and the random part of its draft's.
pub const DRAFT_MARK: char = '#';

/// The stage and the task that wrote an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub stage: u64,
    /// A stage's plan has none.
    pub task: Option<usize>,
}

impl Origin {
    /// Begins the name of all that one attempt at a task writes.
    pub fn prefix(stage: u64, task: usize, attempt: u64) -> String {
        format!("s{stage}t{task}a{attempt}")
    }

    /// Reads a name such as `s1t2a3-4` or `s1plan`, or `s1t2-4` of an earlier release. Any other name
    /// is the user's, and is never deleted.
    pub fn of(name: &str) -> Option<Self> {
        let name = name.split(DRAFT_MARK).next()?.strip_prefix('s')?;
        if let Some(stage) = name.strip_suffix("plan") {
            return Some(Self { stage: stage.parse().ok()?, task: None });
        }
        let (stage, rest) = name.split_once('t')?;
        let (task, numbers) = rest.split_once(['a', '-'])?;
        let origin = Self { stage: stage.parse().ok()?, task: Some(task.parse().ok()?) };
        numbers.split('-').all(|number| number.parse::<u64>().is_ok()).then_some(origin)
    }
}
