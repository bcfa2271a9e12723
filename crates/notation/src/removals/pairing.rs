//! Gives each equation on a line its cell, which may stand before it or after it.

use super::Draft;
use super::items::Item;
use crate::error::Cause;

pub(super) fn pair(items: &[Item]) -> Result<Vec<Draft>, Cause> {
    let mut drafts = Vec::new();
    for (index, run) in items.split(|item| matches!(item, Item::Number)).enumerate() {
        let by_commas: Result<Vec<_>, _> =
            run.split(|item| matches!(item, Item::Comma)).map(pair_run).collect();
        // A comma may also part an equation from its cell, as in `5-4=1,e4`.
        let mut moves = match by_commas {
            Ok(groups) => groups.into_iter().flatten().collect(),
            Err(_) => pair_run(run)?,
        };
        if index > 0 {
            moves.first_mut().ok_or(Cause::NoCell)?.is_numbered = true;
        }
        drafts.extend(moves);
    }
    Ok(drafts)
}

/// An equation at one end of the run shows on which side of their equations the cells stand.
fn pair_run(run: &[Item]) -> Result<Vec<Draft>, Cause> {
    let mut parts: Vec<&Item> = run.iter().filter(|item| !matches!(item, Item::Comma)).collect();
    let is_equation = |item: &&Item| matches!(item, Item::Equation(_));
    let is_cell_first = parts.last().is_some_and(is_equation);
    if is_cell_first {
        parts.reverse();
    } else if !parts.first().is_some_and(is_equation) && parts.iter().any(is_equation) {
        return Err(Cause::UnclearCell);
    }
    let mut drafts = Vec::new();
    let mut waiting = None;
    for part in parts {
        match part {
            Item::Cell(cell) => {
                drafts.push(Draft { equation: waiting.take(), cell: *cell, is_numbered: false });
            }
            Item::Equation(text) if waiting.is_none() => waiting = Some(text.clone()),
            _ => return Err(Cause::NoCell),
        }
    }
    if is_cell_first {
        drafts.reverse();
    }
    if waiting.is_some() { Err(Cause::NoCell) } else { Ok(drafts) }
}
