//! A third mark that only fills the corners and the margin is off the board, whatever it is.

use std::collections::BTreeSet;

use super::Alphabet;
use crate::MAX_SIDE;

pub(super) fn filler(cells: &[Vec<char>], alphabet: &Alphabet) -> Option<char> {
    let [top, _, .., bottom] = cells else { return None };
    let filler = top[0];
    let last = top.len() - 1;
    let fills_corners = [top, bottom].iter().all(|row| row[0] == filler && row[last] == filler);
    let is_all_outside = |line: String| !line.trim_matches(filler).contains(filler);
    let is_only_outside = cells.iter().all(|row| is_all_outside(String::from_iter(row)))
        && (0..=last).all(|file| is_all_outside(cells.iter().map(|row| row[file]).collect()));
    let all = String::from_iter(BTreeSet::from_iter(cells.iter().flatten()));
    (fills_corners && is_only_outside && is_third_mark(filler, &all, alphabet)).then_some(filler)
}

/// The others already make pieces and empty cells, and this is no second way to write a piece, as `X` is beside `x`.
fn is_third_mark(mark: char, all: &str, alphabet: &Alphabet) -> bool {
    let others = all.replace(mark, "");
    let is_piece = |mark, among: &str| (alphabet.clean)(mark, among) == Some('x');
    let Some(piece) = others.chars().find(|&other| is_piece(other, &others)) else { return false };
    let both = String::from_iter([mark, piece]);
    mark != '#'
        && alphabet.marks_empty_cells(&others)
        && !both.chars().all(|one| is_piece(one, &both))
}

/// Also cuts off a margin, unless labels name its cells. One of `#` stays while the board has room for it.
pub(super) fn mark_off(cells: &mut Vec<Vec<char>>, filler: Option<char>, has_labels: bool) {
    cells.iter_mut().flatten().filter(|mark| Some(**mark) == filler).for_each(|mark| *mark = '#');
    let is_too_large = cells.len().max(cells[0].len()) > MAX_SIDE;
    let start = |row: &Vec<char>| row.iter().position(|&mark| mark != '#');
    let end = |row: &Vec<char>| row.iter().rposition(|&mark| mark != '#');
    let ranks = cells
        .iter()
        .position(|row| start(row).is_some())
        .zip(cells.iter().rposition(|row| start(row).is_some()));
    let files = cells.iter().filter_map(start).min().zip(cells.iter().filter_map(end).max());
    if let Some(((top, bottom), (left, right))) =
        ranks.zip(files).filter(|_| !has_labels && (filler.is_some() || is_too_large))
    {
        *cells = cells[top..=bottom].iter().map(|row| row[left..=right].to_vec()).collect();
    }
}
