//! A phrase, with places for its values. The site's `js/words.js` fills in the same phrases.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Phrase {
    Text(String),
    Parts(Vec<Phrase>),
    Value {
        value: String,
    },
    /// The case is the one that the value equals, or else the one of its plural form.
    Choice {
        by: String,
        cases: BTreeMap<String, Phrase>,
        otherwise: Box<Phrase>,
    },
}

impl Phrase {
    pub(crate) fn filled(
        &self,
        value_of: &dyn Fn(&str) -> String,
        plural_of: &dyn Fn(&str) -> Option<String>,
    ) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Parts(parts) => {
                parts.iter().map(|part| part.filled(value_of, plural_of)).collect()
            }
            Self::Value { value } => value_of(value),
            Self::Choice { by, cases, otherwise } => {
                let value = value_of(by);
                let case = cases.get(&value).or_else(|| cases.get(&plural_of(&value)?));
                case.unwrap_or(otherwise).filled(value_of, plural_of)
            }
        }
    }

    /// The names of the values that it needs.
    pub fn values(&self) -> BTreeSet<&str> {
        match self {
            Self::Text(_) => BTreeSet::new(),
            Self::Parts(parts) => parts.iter().flat_map(Self::values).collect(),
            Self::Value { value } => [value.as_str()].into(),
            Self::Choice { by, cases, otherwise } => {
                let within = cases.values().chain([&**otherwise]).flat_map(Self::values);
                within.chain([by.as_str()]).collect()
            }
        }
    }
}

/// Parts never hold parts, and neighbouring texts become one.
impl FromIterator<Self> for Phrase {
    fn from_iter<I: IntoIterator<Item = Self>>(phrases: I) -> Self {
        let mut parts = Vec::new();
        let parts_of = |phrase| if let Self::Parts(parts) = phrase { parts } else { vec![phrase] };
        for phrase in phrases.into_iter().flat_map(parts_of) {
            match (parts.last_mut(), phrase) {
                (Some(Self::Text(before)), Self::Text(text)) => before.push_str(&text),
                (_, phrase) => parts.push(phrase),
            }
        }
        if parts.len() == 1 { parts.remove(0) } else { Self::Parts(parts) }
    }
}
