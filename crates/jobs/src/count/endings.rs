//! The endings of a count, worded one at a time, as all of them may not fit in memory.

use std::io;
use std::sync::Arc;

use serde::ser::{Error as _, SerializeSeq};
use serde::{Deserialize, Serialize, Serializer};

use super::Ending;

type Walk = Box<dyn Iterator<Item = io::Result<Ending>>>;

/// Every class of goal position, most games first. It can be walked any number of times.
#[derive(Clone, Deserialize)]
#[serde(from = "Vec<Ending>")]
pub struct EndingList(Arc<dyn Fn() -> Walk + Send + Sync>);

impl EndingList {
    pub(super) fn new<I>(walk: impl Fn() -> I + Send + Sync + 'static) -> Self
    where
        I: Iterator<Item = io::Result<Ending>> + 'static,
    {
        Self(Arc::new(move || Box::new(walk())))
    }

    pub fn walk(&self) -> Walk {
        self.0()
    }
}

impl From<Vec<Ending>> for EndingList {
    fn from(all: Vec<Ending>) -> Self {
        let all = Arc::new(all);
        Self::new(move || {
            let all = all.clone();
            (0..all.len()).map(move |index| Ok(all[index].clone()))
        })
    }
}

impl Serialize for EndingList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        self.walk()
            .try_for_each(|ending| list.serialize_element(&ending.map_err(S::Error::custom)?))?;
        list.end()
    }
}
