//! Reading a catalogue, and refusing whatever could go wrong in it later.

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use fluent_syntax::ast::{
    Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey,
};
use fluent_syntax::unicode::unescape_unicode_to_string;
use hiptrix_equation::{Equation, RuleSet};

use crate::{CATALOGUES, Phrase, Words};

/// A phrase can have so many parts and bytes, with all that it refers to. One that refers to itself has more.
const MOST_PARTS: usize = 200;
const MOST_BYTES: usize = 4000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct Error {
    pub line: usize,
    pub problem: String,
}

#[derive(Debug)]
pub struct Reading {
    pub words: Words,
    /// These phrases stay in English.
    pub missing: Vec<String>,
    /// The catalogue has these, but English does not.
    pub unknown: Vec<String>,
    /// These do not use a value that the English phrase uses.
    pub shortened: Vec<String>,
}

/// Each message, term and attribute, under the name by which it is referred to, with its line.
type Patterns<'a> = HashMap<String, (Pattern<&'a str>, usize)>;

/// HTML forbids control characters and Unicode's 66 noncharacters, and XML forbids some of each.
pub fn is_printable(character: char) -> bool {
    let code = u32::from(character);
    let is_noncharacter = (0xFDD0..=0xFDEF).contains(&code) || code & 0xFFFF >= 0xFFFE;
    !character.is_control() && !is_noncharacter
}

pub fn read(catalogue: &str) -> Result<Reading, Error> {
    let (own, english) = (patterns_of(catalogue)?, patterns_of(CATALOGUES[0].1)?);
    if own.keys().all(|id| !english.contains_key(id)) {
        return Err(Error { line: 1, problem: "it has none of Hiptrix's phrases".to_owned() });
    }
    let refusal = |id: &str, problem| Error {
        line: own.get(id).map_or(1, |&(_, line)| line),
        problem: format!("{id}: {problem}"),
    };
    // A fault is blamed on the catalogue's own phrase, and not on an English one that refers to it.
    let mut ids = Vec::from_iter(english.keys());
    ids.sort_by_key(|&id| (own.get(id).map_or(usize::MAX, |&(_, line)| line), id));
    let mut phrases = BTreeMap::new();
    let mut shortened = Vec::new();
    for &id in &ids {
        let original = Resolver::phrase(id, &[&english]).expect("the catalogue is valid");
        let phrase = Resolver::phrase(id, &[&own, &english]).and_then(|phrase| {
            check_values(&phrase, &original)?;
            check_sign(id, &phrase).map(|()| phrase)
        });
        let phrase = phrase.map_err(|problem| refusal(id, problem))?;
        shortened.extend((phrase.values() != original.values()).then(|| id.clone()));
        phrases.insert(id.clone(), phrase);
    }
    let language = match &phrases["language-tag"] {
        // The syntax of tags also allows a word such as "german", which no browser knows.
        Phrase::Text(tag) if tag.find(['-', '_']).unwrap_or(tag.len()) <= 3 => tag.parse().ok(),
        _ => None,
    };
    let advice = "write a tag such as it or pt-BR".to_owned();
    let language = language.ok_or_else(|| refusal("language-tag", advice))?;
    let is_unknown = |id: &&String| !english.contains_key(*id) && !id.starts_with('-');
    let mut unknown = Vec::from_iter(own.keys().filter(is_unknown).cloned());
    unknown.sort();
    Ok(Reading {
        words: Words { language, phrases: Arc::new(phrases) },
        missing: ids.into_iter().filter(|&id| !own.contains_key(id)).cloned().collect(),
        unknown,
        shortened,
    })
}

fn patterns_of(catalogue: &str) -> Result<Patterns<'_>, Error> {
    let line_starts = Vec::from_iter(catalogue.match_indices('\n').map(|(end, _)| end + 1));
    let line_at = |byte: usize| 1 + line_starts.partition_point(|&start| start <= byte);
    let resource = fluent_syntax::parser::parse_runtime(catalogue).map_err(|(_, errors)| {
        // A brace that is never closed shows only in a later line, so the entry's own is named.
        let start = errors[0].slice.as_ref().unwrap_or(&errors[0].pos).start;
        Error { line: line_at(start), problem: errors[0].kind.to_string() }
    })?;
    let mut patterns = Patterns::new();
    for entry in resource.body {
        let (prefix, id, value, attributes) = match entry {
            Entry::Message(message) => ("", message.id.name, message.value, message.attributes),
            Entry::Term(term) => ("-", term.id.name, Some(term.value), term.attributes),
            _ => continue,
        };
        let line = line_at(id.as_ptr().addr() - catalogue.as_ptr().addr());
        let attributes = attributes.into_iter().map(|each| (Some(each.id.name), each.value));
        for (attribute, pattern) in value.map(|value| (None, value)).into_iter().chain(attributes) {
            let name = name_of(prefix, id, attribute);
            if let Some((_, first)) = patterns.insert(name.clone(), (pattern, line)) {
                return Err(Error { line, problem: format!("{name} is on line {first} already") });
            }
        }
    }
    Ok(patterns)
}

fn name_of(prefix: &str, id: &str, attribute: Option<&str>) -> String {
    format!("{prefix}{id}{}", attribute.map(|name| format!(".{name}")).unwrap_or_default())
}

fn check_values(phrase: &Phrase, original: &Phrase) -> Result<(), String> {
    let known = original.values();
    let Some(&unknown) = phrase.values().difference(&known).next() else { return Ok(()) };
    let known = Vec::from_iter(known.iter().map(|name| format!("${name}")));
    let choice = if known.is_empty() { "no value".to_owned() } else { known.join(", ") };
    Err(format!("there is no ${unknown}; this phrase is given {choice}"))
}

fn check_plural(key: &str) -> Result<(), String> {
    const FORMS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];
    if FORMS.contains(&key) || key.parse::<u32>().is_ok() {
        return Ok(());
    }
    Err(format!("[{key}] must be a number, or one of {}", FORMS.join(", ")))
}

/// The keypad writes these signs, so the rules must be able to read them.
fn check_sign(id: &str, phrase: &Phrase) -> Result<(), String> {
    let (left, right, advice) = match id {
        "sign-times" => ("3", "2=5+1", "write ×, · or *"),
        "sign-divide" => ("3", "2×4=5+1", "write ÷, : or /"),
        _ => return Ok(()),
    };
    let Phrase::Text(sign) = phrase else { return Err(advice.to_owned()) };
    let equation = format!("{left}{sign}{right}").parse::<Equation>();
    let is_read = equation.and_then(|equation| equation.judge(RuleSet::Arithmetic)).is_ok();
    if is_read && sign.chars().count() == 1 { Ok(()) } else { Err(advice.to_owned()) }
}

/// Fills in a phrase's references, from the first catalogue that has each.
struct Resolver<'a> {
    catalogues: &'a [&'a Patterns<'a>],
    parts: Cell<usize>,
    bytes: Cell<usize>,
}

/// A term sees only the arguments that it is given. Outside a term, this is `None`.
type Arguments<'a> = Option<&'a HashMap<&'a str, Phrase>>;

impl<'a> Resolver<'a> {
    fn phrase(id: &str, catalogues: &'a [&'a Patterns<'a>]) -> Result<Phrase, String> {
        Self { catalogues, parts: 0.into(), bytes: 0.into() }.named(id, None)
    }

    fn named(&self, name: &str, arguments: Arguments) -> Result<Phrase, String> {
        let found = self.catalogues.iter().find_map(|patterns| patterns.get(name));
        let advice = if name.starts_with('-') { "" } else { ", and a value's name begins with $" };
        self.pattern(&found.ok_or_else(|| format!("there is no {name}{advice}"))?.0, arguments)
    }

    fn pattern(&self, pattern: &Pattern<&str>, arguments: Arguments) -> Result<Phrase, String> {
        let part = |element: &PatternElement<&str>| match element {
            PatternElement::TextElement { value } => self.text(value),
            PatternElement::Placeable { expression } => self.expression(expression, arguments),
        };
        pattern.elements.iter().map(part).collect()
    }

    /// A phrase may go on over several lines of the file, and is still one paragraph.
    fn text(&self, text: &str) -> Result<Phrase, String> {
        self.bytes.set(self.bytes.get() + text.len());
        let text = text.replace(['\n', '\t'], " ");
        match text.chars().find(|&character| !is_printable(character)) {
            Some(character) => Err(format!("U+{:04X} is not printable", u32::from(character))),
            None if self.bytes.get() > MOST_BYTES => Err(format!("it is over {MOST_BYTES} bytes")),
            None => Ok(Phrase::Text(text)),
        }
    }

    fn expression(&self, whole: &Expression<&str>, arguments: Arguments) -> Result<Phrase, String> {
        let (selector, variants) = match whole {
            Expression::Inline(inline) => return self.inline(inline, arguments),
            Expression::Select { selector, variants } => (selector, variants),
        };
        let mut cases = BTreeMap::new();
        let mut otherwise = Phrase::Text(String::new());
        for variant in variants {
            let (VariantKey::Identifier { name: key } | VariantKey::NumberLiteral { value: key }) =
                variant.key;
            let phrase = self.pattern(&variant.value, arguments)?;
            if variant.default {
                otherwise = phrase;
            } else {
                cases.insert(key.to_owned(), phrase);
            }
        }
        Ok(match self.inline(selector, arguments)? {
            Phrase::Value { value } => {
                cases.keys().try_for_each(|key| check_plural(key))?;
                Phrase::Choice { by: value, cases, otherwise: otherwise.into() }
            }
            Phrase::Text(key) => cases.remove(&key).unwrap_or(otherwise),
            _ => otherwise,
        })
    }

    fn inline(
        &self,
        inline: &InlineExpression<&str>,
        arguments: Arguments,
    ) -> Result<Phrase, String> {
        self.parts.set(self.parts.get() + 1);
        if self.parts.get() > MOST_PARTS {
            return Err(format!("it refers to itself, or has over {MOST_PARTS} parts"));
        }
        match inline {
            InlineExpression::StringLiteral { value } => {
                self.text(&unescape_unicode_to_string(value))
            }
            InlineExpression::NumberLiteral { value } => self.text(value),
            InlineExpression::VariableReference { id } => Ok(match arguments {
                Some(given) => given.get(id.name).cloned().unwrap_or(Phrase::Text(String::new())),
                None => Phrase::Value { value: id.name.to_owned() },
            }),
            InlineExpression::MessageReference { id, attribute } => {
                self.named(&name_of("", id.name, attribute.as_ref().map(|id| id.name)), arguments)
            }
            InlineExpression::TermReference { id, attribute, arguments: call } => {
                let mut given = HashMap::new();
                for argument in call.iter().flat_map(|call| &call.named) {
                    given.insert(argument.name.name, self.inline(&argument.value, arguments)?);
                }
                self.named(
                    &name_of("-", id.name, attribute.as_ref().map(|id| id.name)),
                    Some(&given),
                )
            }
            InlineExpression::Placeable { expression } => self.expression(expression, arguments),
            InlineExpression::FunctionReference { id, .. } => {
                Err(format!("leave out {}(), as numbers and dates come formatted", id.name))
            }
        }
    }
}
