//! The sentences that explain a grade to an editor. They quote no equation but the walkthrough's.

use hiptrix_core::Game;
use hiptrix_notation::{Cell, counted, listed};

use super::work::{FalseStart, Work};
use crate::Mathrix;
use crate::walkthrough::{FAIR, PutBack};

/// So many false starts are named, the most promising first.
const NAMED_FALSE_STARTS: usize = 3;

pub(super) fn reasons(game: &Mathrix, work: &Work) -> Vec<String> {
    if work.walkthrough.steps.is_empty() {
        return vec!["it is solved already".to_owned()];
    }
    let mut reasons = vec![overview(game, work)];
    reasons.extend(work.walkthrough.discoveries().map(|step| discovery(game, work, step)));
    reasons.extend(false_starts(game, work));
    if game.deal().finish.is_none() {
        let cells = game.pieces(game.start());
        reasons
            .push(format!("{} of {cells} cells can be the finish", game.finishes().count_ones()));
    }
    reasons
}

fn overview(game: &Mathrix, work: &Work) -> String {
    let planned = work.walkthrough.discoveries().count();
    let finish = work.walkthrough.finish;
    let takes =
        format!("planning back from {finish} takes {}", counted(planned as u64, "discovery"));
    match game.fewest_discoveries().map(usize::from) {
        Some(0) => "it needs no discovery: routine equations fill the board".to_owned(),
        Some(fewest) if fewest == planned => format!("{takes}, and no plan needs fewer"),
        Some(fewest) => format!("{takes}; {fewest} would do, but only with a freak equation"),
        None => format!("{takes}, and there are too many plans to rule out one with fewer"),
    }
}

fn discovery(game: &Mathrix, work: &Work, step: &PutBack) -> String {
    let how = match work.effort_of(step.string) {
        ..45 => "is soon seen",
        45..58 => "takes a moment",
        58..=FAIR => "takes some finding",
        _ => "is a freak",
    };
    let tried = work.strings_to_try(step.coins).max(step.ways.len());
    let choice = match step.ways.len() {
        _ if tried == 1 => "it is the only string to try".to_owned(),
        1 => format!("it is the only way on, of {tried} strings to try"),
        ways => format!("it is one of {ways} ways on, of {tried} strings to try"),
    };
    format!(
        "with {} back, routine stalls until {}, which {how}; {choice}",
        counted(step.coins.count_ones(), "coin"),
        game.removal(step.string, step.take),
    )
}

fn false_starts(game: &Mathrix, work: &Work) -> Option<String> {
    let name = |start: &FalseStart| {
        let cells: Vec<Cell> = game.board().cells_in(start.pair).collect();
        format!("{}-{} at {} coins", cells[0], cells[1], start.reach.count_ones())
    };
    let different = work.false_starts.chunk_by(|one, next| one.reach == next.reach);
    let named: Vec<String> =
        different.take(NAMED_FALSE_STARTS).map(|alike| name(&alike[0])).collect();
    let failing = work.false_starts.len();
    let verb = if failing == 1 { "comes" } else { "come" };
    let among = if failing > named.len() { ", such as" } else { ":" };
    let pairs = counted((failing + work.good_pairs) as u64, "pair");
    let named = listed(&named, "and");
    (failing > 0).then(|| {
        format!("{failing} of the {pairs} to start from {verb} to a dead end{among} {named}")
    })
}
