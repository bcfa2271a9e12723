//! Which phrases tell the rules of some puzzles.

use std::collections::BTreeSet;

use hiptrix_play::{GameKind, RuleSet};
use hiptrix_words::Words;

use crate::Item;

pub struct RulesText {
    pub goal: String,
    pub steps: Vec<String>,
    /// This says how to go about it with a pencil.
    pub method: String,
    /// The steps of that method, if it has any.
    pub plan: Vec<String>,
    /// These say what the puzzles' rule sets allow.
    pub notes: Vec<String>,
}

pub fn of(game: GameKind, items: &[Item], words: &Words) -> RulesText {
    let mut text = RulesText {
        goal: words.say(format!("print-{game}-goal")),
        steps: (1..=4).map(|number| words.say(format!("print-{game}-rule-{number}"))).collect(),
        method: words.say(format!("print-{game}-method")),
        plan: Vec::new(),
        notes: Vec::new(),
    };
    if game == GameKind::Mathrix {
        text.plan.extend((1..=3).map(|number| words.say(format!("print-mathrix-plan-{number}"))));
        if items.iter().any(|item| item.given_coin().is_some()) {
            text.plan[0] += &format!(" {}", words.say("print-mathrix-ring"));
        }
        let sets = BTreeSet::from_iter(items.iter().filter_map(|item| item.start.rules()));
        if sets.iter().all(|&set| set == RuleSet::Sums) {
            text.steps[1] = words.say("print-mathrix-rule-2-sums");
        } else {
            text.notes = operations(&sets, words);
        }
    }
    text
}

/// Gives examples of the signs that the rules name, and that a reader may not know.
pub fn signs(game: GameKind, items: &[Item], words: &Words) -> Vec<String> {
    let widest = items
        .iter()
        .filter_map(|item| item.start.rules())
        .max()
        .filter(|_| game == GameKind::Mathrix);
    let sets = [RuleSet::Powers, RuleSet::Classic].into_iter().filter(|&set| Some(set) <= widest);
    sets.map(|set| words.say(format!("print-signs-{set}"))).collect()
}

/// The first set is spelt out in full, and each later one builds on the last.
fn operations(sets: &BTreeSet<RuleSet>, words: &Words) -> Vec<String> {
    let mut sentences = Vec::new();
    let mut previous = None;
    for &set in sets {
        let added = RuleSet::ALL.iter().filter(|&&each| previous < Some(each) && each <= set);
        let added = Vec::from_iter(added.map(|each| words.say(format!("print-adds-{each}"))));
        let phrase = if previous.is_some() { "print-allow-more" } else { "print-allow" };
        let rules = words.say(format!("print-rules-{set}"));
        sentences
            .push(words.say_with(phrase, &[("rules", &rules), ("operations", &added.join("; "))]));
        previous = Some(set);
    }
    if sets.contains(&RuleSet::Powers) || sets.contains(&RuleSet::Classic) {
        let is_open = sets.contains(&RuleSet::Open);
        let phrases =
            ["print-limits"].into_iter().chain(is_open.then_some("print-limits-not-open"));
        sentences.push(Vec::from_iter(phrases.map(|phrase| words.say(phrase))).join(" "));
    }
    sentences
}
