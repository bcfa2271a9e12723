use hiptrix::{Error, RuleSet, check_equation, find_equation};
use serde_json::json;

use crate::args::rule_set;
use crate::output::{Exit, Format, print, print_json};
use crate::table::{Cell, Table};

/// Judge a Mathrix equation, or find the simplest one for some coins
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hiptrix equation 5 4 1
  hiptrix equation '3 x 2^3 = 4!'
  hiptrix equation 2 2 5 --rules open")]
pub struct Args {
    /// An equation, or two to six coins: 0 to 5, or n and a for null and ace
    #[arg(required = true, value_name = "EQUATION|COINS", allow_negative_numbers = true)]
    words: Vec<String>,
    /// The operations allowed [default: classic]
    #[arg(long, ignore_case = true, value_parser = rule_set())]
    rules: Option<RuleSet>,
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    let (text, rules) = (args.words.join(" "), args.rules.unwrap_or_default());
    let text = text.trim();
    let (yes, fields, sentence) = match coins(text) {
        Some(coins) => {
            let found = find_equation(&coins, rules)?;
            let sentence = found.clone().map_or_else(|| none_found(&coins, rules), Ok)?;
            (found.is_some(), json!({ "found": found.is_some(), "equation": found }), sentence)
        }
        None => match check_equation(text, rules) {
            Ok(()) => (true, json!({ "valid": true }), format!("Valid under the {rules} rules.")),
            Err(refusal) => {
                let fields = json!({ "valid": false, "reason": refusal.to_string(), "undecided": refusal.is_undecided() });
                (false, fields, format!("Refused: {refusal}."))
            }
        },
    };
    match format {
        Format::Json => print_json(&fields),
        Format::Text => print(format!("{sentence}\n")),
        Format::Csv => {
            let columns = if fields.get("found").is_some() {
                vec!["found", "equation"]
            } else {
                vec!["valid", "reason"]
            };
            let detail = fields[columns[1]].as_str().unwrap_or_default().to_owned();
            print(
                Table {
                    columns,
                    rows: vec![vec![Cell::Text(yes.to_string()), Cell::Text(detail)]],
                }
                .csv(),
            )
        }
    }?;
    Ok(Exit::answer(yes))
}

/// The coins, if the text holds nothing else.
fn coins(text: &str) -> Option<Vec<u8>> {
    let text = text.to_lowercase().replace("null", "n").replace("ace", "a");
    let marks = text.chars().filter(|&mark| !(mark.is_whitespace() || mark == ',' || mark == ';'));
    marks
        .map(|mark| {
            "na".find(mark).or(mark.to_digit(10).map(|digit| digit as usize)).map(|coin| coin as u8)
        })
        .collect()
}

fn none_found(coins: &[u8], rules: RuleSet) -> Result<String, Error> {
    let mut sentence = format!("No equation under the {rules} rules.");
    for wider in [RuleSet::Powers, RuleSet::Classic, RuleSet::Open] {
        if let Some(equation) = find_equation(coins, wider)? {
            sentence += &format!(" Under {wider} there is {equation}");
            break;
        }
    }
    Ok(sentence)
}
