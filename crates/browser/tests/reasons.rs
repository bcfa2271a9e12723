//! Each reason that the rules give has a phrase, and all the values that the phrase needs.

use std::collections::BTreeSet;
use std::fmt::Display;

use hiptrix_words::Words;
use serde_json::{Value, json};

/// Words a reason as the page does, and notes each phrase that it uses.
fn worded(reason: &Value, used: &mut BTreeSet<String>) -> String {
    let Some(phrase) = reason["phrase"].as_str() else {
        return reason.get("decimal").unwrap_or(reason).as_str().unwrap().to_owned();
    };
    used.insert(phrase.to_owned());
    let pairs = reason["values"].as_array().unwrap().iter();
    let pairs =
        Vec::from_iter(pairs.map(|pair| (pair[0].as_str().unwrap(), worded(&pair[1], used))));
    let values = Vec::from_iter(pairs.iter().map(|(name, text)| (*name, text as &dyn Display)));
    Words::default().say_with(phrase, &values)
}

fn refusal(question: Value, used: &mut BTreeSet<String>) -> String {
    let reply = hiptrix_browser::reply_to(question.to_string().as_bytes());
    let reply: Value = serde_json::from_slice(&reply).unwrap();
    assert!(reply["refusal"].is_object(), "{question}");
    worded(&reply["refusal"], used)
}

fn equation(text: &str, rules: &str) -> Value {
    let coins = Vec::from_iter(text.chars().filter_map(|coin| coin.to_digit(10)));
    json!({ "equation": { "equation": text, "coins": coins, "rules": rules } })
}

#[test]
fn every_slip_and_undefined_value_and_flaw_is_worded() {
    let used = &mut BTreeSet::new();
    let equations = "2+2;2=2=2;2=2_;2+=2;2 2=4;1½=2;²=2;cos^2(0)=1;(1=1;1)=1;root 4=2;1,1=1;1<2;1.5=2;12=3;7=7;\
        pi=3;1?1;1÷0=1;0^0=1;√(-1)=1;(-1)^√2=1;ln(0)=1;log_1(2)=1;root(0,2)=1;asin(2)=1;C(2,3)=1;(-1)!=1";
    for text in equations.split(';') {
        refusal(equation(text, "open"), used);
    }
    for (text, rules) in [
        ("-1=-1", "sums"),
        ("(1)=1", "sums"),
        ("0!=1", "sums"),
        ("√√1=1", "classic"),
        ("ln(2)=1", "classic"),
    ] {
        refusal(equation(text, rules), used);
    }
    for position in ["", "xxxxxxxxx/xxxxxxxxx", "x?x/xxx", "xxx/x/xxx", "xx\n\nxx"] {
        refusal(json!({ "read": { "game": "hip", "position": position } }), used);
    }
    let words = Words::default();
    let is_a_reason = |id: &&String| {
        ["slip-", "undefined-", "forbidden-", "flaw-"].iter().any(|kind| id.starts_with(kind))
    };
    let unused = words.phrases().keys().filter(is_a_reason).filter(|&id| !used.contains(id));
    assert_eq!(Vec::from_iter(unused), Vec::<&String>::new());
}

#[test]
fn a_player_is_told_of_no_rule_set_and_no_count_of_characters() {
    let step =
        |position, step| json!({ "move": { "game": "hip", "position": position, "move": step } });
    for (question, words) in [
        (equation("0!=1", "arithmetic"), "The operation in 0! is not allowed in this puzzle."),
        (equation("2+=2", "open"), "After “2+”, a coin is missing."),
        (equation("√2=1", "open"), "The left side is about 1.414 and the right side is 1."),
        (
            equation("exp(5^5)=1", "open"),
            "The left side is more than 10^300 and the right side is 1.",
        ),
        (
            step("x..x./...../x...x", "e1-d1"),
            "It captures nothing: d1 a1 a3 d3 is not a square but a rectangle.",
        ),
        (
            step("x.x./..../x..x", "d1-b1"),
            "b1 is not next to d1: a piece steps one cell, straight or diagonally.",
        ),
    ] {
        assert_eq!(refusal(question, &mut BTreeSet::new()), words);
    }
}
