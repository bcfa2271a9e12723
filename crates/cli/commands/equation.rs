use hiptrix_play::{
    Refusal, RuleSet, check_equation, digits, find_equation, non_equations, read_coins, spell,
};
use serde::Serialize;
use serde_json::json;

use crate::args::one_of;
use crate::cited::Command;
use crate::error::Error;
use crate::output::{Exit, Format};
use crate::table::{Field, Table};

/// Judge a Mathrix equation, or find the simplest one for some coins
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hiptrix equation 5 4 1
  hiptrix equation '3 x 2^3 = 4!'
  hiptrix equation 2 2 5 --rules open
  hiptrix equation --list")]
pub struct Args {
    /// An equation, or two to six coins: 0 to 5, or n and a for null and ace
    #[arg(
        required_unless_present = "list",
        value_name = "EQUATION|COINS",
        allow_negative_numbers = true
    )]
    words: Vec<String>,
    /// List every string of coins that makes no equation
    #[arg(long, conflicts_with = "words")]
    list: bool,
    /// The operations allowed [default: classic]
    #[arg(long, ignore_case = true, value_parser = one_of(RuleSet::ALL))]
    rules: Option<RuleSet>,
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    let text = args.words.join(" ");
    let rules = args.rules.unwrap_or_default();
    if args.list {
        return list(rules, format);
    }
    let command = Command::new(["equation", text.trim()]).option("rules", Some(rules));
    match read_coins(&text) {
        Some(coins) => find(&coins, rules, &command, format),
        None => judge(text.trim(), rules, &command, format),
    }
}

fn list(rules: RuleSet, format: Format) -> Result<Exit, Error> {
    let strings = non_equations(rules);
    let written = Vec::from_iter(strings.iter().map(|coins| digits(coins)));
    let text = written.iter().map(|string| format!("{string}\n")).collect();
    // A spreadsheet would drop the zero in front of a bare string.
    let table = Table::new(["coins"], strings.iter().map(|coins| [Field::Text(spell(coins))]));
    let command = Command::new(["equation", "--list"]).option("rules", Some(rules));
    format.print(command.cite(json!({ "rules": rules, "non_equations": written })), table, text)?;
    Ok(Exit::Done)
}

fn find(coins: &[u8], rules: RuleSet, command: &Command, format: Format) -> Result<Exit, Error> {
    let equation = find_equation(coins, rules)?;
    let found = equation.is_some();
    // Only the text says which wider rules would do, so only it needs them searched.
    let text = match &equation {
        None if format == Format::Text => none_found(coins, rules)? + "\n",
        _ => equation.clone().unwrap_or_default() + "\n",
    };
    let search = &json!({ "found": found, "equation": equation });
    format.print(command.cite(search), Table::of_json(&["found", "equation"], [search]), text)?;
    Ok(Exit::answer(found))
}

#[derive(Serialize)]
struct Judgement {
    valid: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    undecided: Option<bool>,
}

fn judge(equation: &str, rules: RuleSet, command: &Command, format: Format) -> Result<Exit, Error> {
    let refusal = check_equation(equation, rules).err();
    let valid = refusal.is_none();
    let reason = refusal.as_ref().map(ToString::to_string);
    let undecided = refusal.map(|refusal| matches!(refusal, Refusal::Undecided(_)));
    let text = match &reason {
        None => format!("Valid under the {rules} rules.\n"),
        Some(reason) => format!("Refused: {reason}.\n"),
    };
    let verdict = &Judgement { valid, reason, undecided };
    format.print(command.cite(verdict), Table::of_json(&["valid", "reason"], [verdict]), text)?;
    Ok(Exit::answer(valid))
}

fn none_found(coins: &[u8], rules: RuleSet) -> Result<String, Error> {
    let mut sentence = format!("No equation under the {rules} rules.");
    for &wider in RuleSet::ALL.iter().filter(|&&other| other > rules) {
        if let Some(equation) = find_equation(coins, wider)? {
            sentence += &format!(" Under {wider} there is {equation}");
            break;
        }
    }
    Ok(sentence)
}
