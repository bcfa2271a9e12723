//! A third mark that only fills the corners and the margin is off the board, whatever it is.

use crate::MAX_SIDE;

pub(super) fn filler(cells: &[Vec<char>]) -> Option<char> {
    let filler = cells[0][0];
    let last = cells[0].len() - 1;
    let fills_corners =
        [cells.first()?, cells.last()?].iter().all(|row| row[0] == filler && row[last] == filler);
    let is_all_outside = |line: &mut dyn Iterator<Item = char>| {
        !String::from_iter(line).trim_matches(filler).contains(filler)
    };
    let is_only_outside = cells.iter().all(|row| is_all_outside(&mut row.iter().copied()))
        && (0..=last).all(|file| is_all_outside(&mut cells.iter().map(|row| row[file])));
    let others = || {
        cells
            .iter()
            .flatten()
            .filter(|&&mark| mark != filler && !"# ".contains(mark))
            .map(char::to_ascii_lowercase)
    };
    let is_third = others().min() != others().max();
    (fills_corners && is_only_outside && is_third && filler != '#').then_some(filler)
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
