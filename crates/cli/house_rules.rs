//! The option that changes the strings of a Mathrix rule set.

use std::path::PathBuf;

use hiptrix_play::{HouseRules, RuleSet};

use crate::error::{Error, bad_input};
use crate::input;

#[derive(clap::Args)]
pub struct HouseRulesArgs {
    /// Mathrix: a file whose lines allow a string, as `+ 2 5 2` does, or forbid one, as `- 0 1` does;
    /// - is standard input. Also the rules themselves, such as +252,-01
    #[arg(long, value_name = "PATH", allow_hyphen_values = true)]
    house_rules: Option<PathBuf>,
}

impl HouseRulesArgs {
    pub fn read(&self) -> Result<Option<HouseRules>, Error> {
        let Some(path) = &self.house_rules else { return Ok(None) };
        let typed = path.to_string_lossy();
        let has_sign = typed.starts_with(['+', '-']) && !typed.starts_with("--");
        let looks_like_rules = has_sign || typed.contains('\n');
        let is_inline = looks_like_rules && !input::is_standard_input(path) && !path.exists();
        let text = if is_inline { typed.into_owned() } else { input::read(path)? };
        if !is_inline && text.trim().is_empty() {
            return Err(bad_input("the file of house rules is empty"));
        }
        text.parse().map(Some).map_err(bad_input)
    }
}

/// Gives the line with which a report names them.
pub fn line(house_rules: Option<&HouseRules>) -> String {
    house_rules.map_or_else(String::new, |house| format!("House rules: {house}\n\n"))
}

/// Names the rules of a result in a few words, for a title.
pub fn title(rules: RuleSet, house_rules: Option<&HouseRules>) -> String {
    format!("{rules}{}", if house_rules.is_some() { " with house rules" } else { "" })
}
