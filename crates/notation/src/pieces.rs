//! Decides which of a board's two marks is the piece, in the games whose pieces are all alike.

use crate::board::{Alphabet, BoardKind, FAINT, OUTSIDE, distinct, read_board};
use crate::{Cause, Error, Grid, Mark, Marks, listed};

const RINGS: &str = "0○◯⚪□⬜";
const LETTER_O: &str = "oO";
/// The marks from light to heavy. The heavier of two is usually the piece.
const WEIGHTS: [&str; 6] = [FAINT, RINGS, LETTER_O, "+•", "*@■◉⬛", "xX×1●⚫"];

fn weight(mark: char) -> Option<usize> {
    WEIGHTS.iter().position(|marks| marks.contains(mark))
}

/// Reads a rectangle of pieces, in marks that need no names.
pub fn read_pieces(text: &str) -> Result<Grid<Mark>, Error> {
    read_marked_pieces(text, None)
}

/// Reads a rectangle of pieces. Unless the marks are named, the heavier one is the piece.
pub fn read_marked_pieces(text: &str, marks: Option<&Marks>) -> Result<Grid<Mark>, Error> {
    let (drawing, kinds) = read_drawing(text, marks, BoardKind::Hip)?;
    match kinds[..] {
        [light, heavy] if weight(light) == weight(heavy) => {
            let complaint = format!("either of `{light}` and `{heavy}` could be the piece; ");
            Err(Error::new(Cause::UnknownMarks(complaint)))
        }
        [_, heavy] => Ok(with_piece(&drawing, heavy)),
        [only] if !FAINT.contains(only) && !RINGS.contains(only) => Ok(with_piece(&drawing, only)),
        _ => Ok(with_piece(&drawing, 'x')),
    }
}

/// Reads a board of peg solitaire. People publish many pairs of marks both ways round, and such a
/// pair is taken only if just one reading has a move.
pub fn read_pegs(
    text: &str,
    marks: Option<&Marks>,
    has_move: fn(&Grid<Mark>) -> bool,
) -> Result<Grid<Mark>, Error> {
    let (drawing, kinds) = read_drawing(text, marks, BoardKind::Peg)?;
    let is_hollow = |mark| RINGS.contains(mark) || LETTER_O.contains(mark);
    let has_hashes = marks.is_none() && drawing.cells().any(|(_, mark)| mark == '#');
    let (light, heavy) = match kinds[..] {
        // With no other mark for the pegs, `#` may be one.
        [only] if only != 'x' && has_hashes => {
            let as_it_stands = if FAINT.contains(only) { 'x' } else { only };
            let [plain, hashes] = [as_it_stands, '#'].map(|peg| with_piece(&drawing, peg).into());
            return Err(Error::new(Cause::HashMayBeThePeg { other: only, hashes, plain }));
        }
        [only] if is_hollow(only) => ('.', only),
        [only] if !FAINT.contains(only) => return Ok(with_piece(&drawing, only)),
        ['0', peg @ '1'] | [' ', peg] | ['.' | '-' | '_' | '·', peg @ ('x' | 'X' | '×' | '1')] => {
            return Ok(with_piece(&drawing, peg));
        }
        [light, heavy] => (light, heavy),
        _ => return Ok(with_piece(&drawing, 'x')),
    };
    let [usual, opposite] = [heavy, light].map(|piece| with_piece(&drawing, piece));
    let is_solid_beside_faint =
        FAINT.contains(light) && !FAINT.contains(heavy) && !is_hollow(heavy);
    match (has_move(&usual), has_move(&opposite)) {
        (true, false) => Ok(usual),
        (true, true) | (false, false) if is_solid_beside_faint => Ok(usual),
        // `o` is as often a peg as a hole. With other marks, this is more likely a finished game.
        (false, true) if LETTER_O.contains([light, heavy]) => Ok(opposite),
        _ => {
            let [usual, opposite] = [usual, opposite].map(Box::new);
            Err(Error::new(Cause::EitherMarkIsThePeg { heavy, light, usual, opposite }))
        }
    }
}

/// Also gives the marks that are on the board, lightest first. There are at most two.
fn read_drawing(
    text: &str,
    named: Option<&Marks>,
    kind: BoardKind,
) -> Result<(Grid<char>, Vec<char>), Error> {
    let usual = |mark| (mark == '#' || weight(mark).is_some()).then_some(mark);
    let advise = if named.is_some() { Cause::UnnamedMarks } else { Cause::UnknownMarks };
    let drawing = read_board(text, &Alphabet { kind, usual, named, advise })?;
    let kinds = |drawing: &Grid<char>| {
        let weighed = drawing.cells().filter_map(|(_, mark)| Some((weight(mark)?, mark)));
        Vec::from_iter(distinct(weighed, usize::MAX).into_iter().map(|(_, mark)| mark))
    };
    // A capital differs from its small letter only if nothing else tells pieces from empty cells.
    let ignores_case = kinds(&drawing).len() > 2;
    let drawing =
        drawing.map(|_, mark| if ignores_case { mark.to_ascii_lowercase() } else { mark });
    let kinds = kinds(&drawing);
    if kinds.len() > 2 {
        let all = listed(&Vec::from_iter(kinds.iter().map(|mark| format!("`{mark}`"))), "and");
        return Err(Error::new(advise(format!(
            "the board has more than two kinds of mark, {all}; "
        ))));
    }
    Ok((drawing, kinds))
}

fn with_piece(drawing: &Grid<char>, piece: char) -> Grid<Mark> {
    drawing.map(|_, mark| match mark {
        _ if mark == piece => Mark::Piece,
        '#' | OUTSIDE => Mark::OffBoard,
        _ => Mark::Empty,
    })
}
