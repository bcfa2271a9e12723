//! Every word that a player or a pupil reads.
//!
//! Each language has one catalogue in `languages/`, in Fluent's syntax. Reading one gives [`Words`], in
//! which every reference is filled in already. So a browser needs no Fluent library: it gets the
//! phrases as JSON, and only has to put in the values.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

mod phrase;
mod read;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::{Arc, OnceLock};

use intl_pluralrules::{PluralRuleType, PluralRules};
use serde::{Deserialize, Serialize};
use unic_langid::LanguageIdentifier;

pub use crate::phrase::Phrase;
pub use crate::read::{Error, Reading, is_printable, read};

/// The tag and the text of each catalogue that comes with Hiptrix. All others fall back on the first.
pub const CATALOGUES: [(&str, &str); 4] = [
    ("en", include_str!("../languages/en.ftl")),
    ("de", include_str!("../languages/de.ftl")),
    ("es", include_str!("../languages/es.ftl")),
    ("fr", include_str!("../languages/fr.ftl")),
];

/// One language's phrases. It has every one that English has, and is cheap to clone.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Words {
    language: LanguageIdentifier,
    phrases: Arc<BTreeMap<String, Phrase>>,
}

impl Default for Words {
    fn default() -> Self {
        Self::shipped("en").expect("English comes with Hiptrix")
    }
}

impl Words {
    pub fn shipped(tag: &str) -> Option<Self> {
        static READ: [OnceLock<Words>; CATALOGUES.len()] = [const { OnceLock::new() }; _];
        let index = CATALOGUES.iter().position(|&(known, _)| known == tag)?;
        let words = || read(CATALOGUES[index].1).expect("the catalogue is valid").words;
        Some(READ[index].get_or_init(words).clone())
    }

    /// Such as `en-GB`.
    pub fn tag(&self) -> String {
        self.language.to_string()
    }

    /// The tag without its region or script.
    pub fn language(&self) -> &str {
        self.language.language.as_str()
    }

    pub fn phrases(&self) -> &BTreeMap<String, Phrase> {
        &self.phrases
    }

    /// The phrase must be in the English catalogue.
    pub fn say(&self, id: impl AsRef<str>) -> String {
        self.say_with(id, &[])
    }

    /// Every value that the English phrase names must be given.
    pub fn say_with(&self, id: impl AsRef<str>, values: &[(&str, &dyn Display)]) -> String {
        let id = id.as_ref();
        let phrase = self.phrases.get(id).unwrap_or_else(|| panic!("there is no phrase {id}"));
        let value_of = |name: &str| match values.iter().find(|&&(known, _)| known == name) {
            Some((_, value)) => value.to_string(),
            None => panic!("{id} needs a value for {name}"),
        };
        phrase.filled(&value_of, &|number| self.plural_of(number))
    }

    pub fn date(&self, year: i16, month: i8, day: i8) -> String {
        let [month, day] = [month, day].map(|number| format!("{number:02}"));
        self.say_with("date", &[("year", &year), ("month", &month), ("day", &day)])
    }

    /// Writes an equation with the signs of this language's schools.
    pub fn in_signs(&self, equation: &str) -> String {
        equation.replace('×', &self.say("sign-times")).replace('÷', &self.say("sign-divide"))
    }

    /// Gives the name of a number's plural form, such as `one` or `few`.
    fn plural_of(&self, number: &str) -> Option<String> {
        let rules_of = |language| PluralRules::create(language, PluralRuleType::CARDINAL);
        let bare = LanguageIdentifier::from_parts(self.language.language, None, None, &[]);
        let rules = rules_of(self.language.clone()).or_else(|_| rules_of(bare));
        let rules = rules.or_else(|_| rules_of("en".parse().expect("it is a tag"))).ok()?;
        Some(format!("{:?}", rules.select(number).ok()?).to_lowercase())
    }
}
