use hiptrix_census::mathrix::{Census, Scope};
use hiptrix_equation::table;
use hiptrix_games::mathrix::Deals;
use serde_json::{Value, json};

use super::CensusRequest;
use crate::error::bad_input;
use crate::{Engine, Error, wilson_interval};

pub(super) fn open(request: &CensusRequest, engine: &Engine) -> Result<Census, Error> {
    let (board, rules) = (request.board, request.rules.unwrap_or_default());
    let deals =
        Deals::new(board, |coins| table::cost(coins, rules).is_some()).map_err(bad_input)?;
    let name = format!("census mathrix --board {board} --rules {rules}");
    let (scope, name) = match (request.sample, request.seed.unwrap_or(0)) {
        (Some(0), _) => return Err(bad_input("a sample needs at least one deal")),
        (Some(deals), seed) => {
            (Scope::Sample { deals, seed }, format!("{name} --sample {deals} --seed {seed}"))
        }
        (None, _) if request.seed.is_some() => return Err(bad_input("--seed needs --sample N")),
        (None, _) if u64::try_from(deals.total()).is_err() => {
            let total = deals.total();
            return Err(bad_input(format!(
                "{board} has {total} deals, and an exact census takes fewer than 2^64: use --sample N"
            )));
        }
        (None, _) => (Scope::Every, name),
    };
    Ok(Census { deals, scope, name, kernel: engine.kernel() })
}

/// `tally` has the deals with no finishing cell, with one, and so on.
pub(super) fn document(request: &CensusRequest, tally: &[u64]) -> Value {
    let deals: u64 = tally.iter().sum();
    let mut document = json!({
        "game": "mathrix",
        "board": request.board.to_string(),
        "rules": request.rules.unwrap_or_default().to_string(),
        "deals": deals.to_string(),
        "solvable_deals": (deals - tally[0]).to_string(),
    });
    if request.sample.is_some() {
        document["seed"] = request.seed.unwrap_or(0).to_string().into();
        document["interval"] = json!(wilson_interval(deals - tally[0], deals));
    }
    let row = |(cells, deals): (usize, &u64)| json!({ "cells": cells, "deals": deals.to_string() });
    document["finishing_cells"] = tally.iter().enumerate().map(row).collect();
    document
}
