use std::fmt;

/// Why input was refused. `Display` gives the whole message for a user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct Error(#[from] Problem);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Problem {
    #[error("the input is larger than the limit of {} MiB", .0 >> 20)]
    TooLong(usize),
    #[error("this is a binary file, not text; save a spreadsheet as CSV, a document as plain text")]
    Binary,
    #[error("the text is not valid {0}; save it again as UTF-8")]
    Encoding(&'static str),
    #[error("{0} is not a cell; write a file letter and a rank number, such as c3")]
    NotACell(Quoted),
    #[error("the position is empty; write its rows, top rank first, such as {0}")]
    NoBoard(&'static str),
    #[error("the board is {rows}x{columns}, but the largest is {max_side}x{max_side}")]
    BoardTooLarge { rows: usize, columns: usize, max_side: usize },
    #[error("all {0} cells are in one row; put / between rows, as in {1}")]
    OneLongRow(usize, &'static str),
    #[error(
        "the corners are marked unlike the other empty cells; write # for cells off the board, and . for every empty cell"
    )]
    UnclearCorners,
    #[error("line {0} ({1}): {2}")]
    Line(usize, Quoted, Cause),
    #[error("row {0} ({1}): {2}")]
    Row(usize, Quoted, Cause),
    #[error("row {row} on line {line} ({text}): {cause}")]
    RowOnLine { row: usize, line: usize, text: Quoted, cause: Cause },
}

/// What is wrong with one row or line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("{0} is not a mark for a cell; {1}")]
    UnknownMark(Quoted, &'static str),
    #[error("this looks like a board size, not a position; give the rows, joined by /, and {0}")]
    BoardSize(&'static str),
    #[error("this is not a row of a board; {0}")]
    NotARow(&'static str),
    #[error("it has {} but row {other} has {expected}; every row needs the same number{advice}", count(*.found, "cell"))]
    Ragged { found: usize, expected: usize, other: usize, advice: &'static str },
    #[error(
        "it has a blank cell, which could be a removed coin or padding; write . for each removed coin"
    )]
    UnclearBlank,
    #[error(
        "the numbers at the edge could be rank labels or coins; set labels off with |, as in 4 | 1 0 1, or put file letters in line with the coins"
    )]
    UnclearLabels,
    #[error(
        "it is indented or has a blank cell, but the board is not a centred cross; write . for each empty cell and # for each cell off the board"
    )]
    UnclearGap,
    #[error(
        "its spaces could part rows, part cells or be empty cells; join rows with / and write . for an empty cell"
    )]
    UnclearSpaces,
    #[error(
        "a blank column at the edge could be empty cells or padding; write . in the empty cells, or add file letters"
    )]
    UnclearColumn,
    #[error(
        "this could be a row of empty cells or decoration; write . in each empty cell, or remove the line"
    )]
    UnclearRow,
    #[error("this could be a row or a title; remove the words, or the whole line")]
    UnclearTitle,
    #[error("the board goes on after this line; give one position, with any title above it")]
    InsideBoard,
    #[error("this starts a second position; give only one")]
    SecondBoard,
    #[error("its rank label should be {0}; label every row in order, or none")]
    RankLabel(usize),
    #[error("the file letters do not match the board, whose rows have {}", count(*.0, "cell"))]
    FileLetters(usize),
    #[error("the file letters run the other way from those before them")]
    FileOrder,
    #[error("{0} is not part of a move; write moves like c3-b3, and comments after #")]
    NotAMove(Quoted),
    #[error("a move is incomplete; write both of its cells, like c3-b3")]
    IncompleteMove,
    #[error(
        "it is unclear which cells are moves; write each like c3-b3, with any captures in parentheses"
    )]
    UnclearMoves,
    #[error("a comment opens with ( but does not close on this line")]
    OpenComment,
    #[error("it has more columns than the header; write one move a row")]
    ExtraColumns,
    #[error(
        "parentheses hold comments, but these seem to hold a move; write it without them, like c3-b3"
    )]
    MoveInComment,
    #[error(
        "the list holds a drawn board; give the moves alone, as `hiptrix solve --csv` writes them"
    )]
    DrawnBoard,
    #[error(
        "{0} is neither an equation nor a cell; write moves like 5-4=1 [e4], and comments after #"
    )]
    NotARemoval(Quoted),
    #[error("a move has no cell; name the coin to remove, like 5-4=1 [e4]")]
    NoCell,
    #[error(
        "it is unclear which cell an equation belongs to; write one move a line, like 5-4=1 [e4]"
    )]
    UnclearCell,
    #[error(
        "the first number could be the move's or a coin to divide; number moves like 1. and divide with /"
    )]
    UnclearNumber,
}

impl Cause {
    pub fn not_a_move(text: &str) -> Self {
        Self::NotAMove(Quoted::new(text))
    }
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A piece of input made short and safe to print on a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Quoted(String);

impl Quoted {
    const MAX_CHARS: usize = 40;

    pub fn new(text: &str) -> Self {
        let mut chars = text.trim_matches(' ').chars();
        let mut shown = String::new();
        for c in chars.by_ref().take(Self::MAX_CHARS) {
            match c {
                '"' | '\'' | '\\' => shown.push(c),
                _ => shown.extend(c.escape_debug()),
            }
        }
        shown.extend(chars.next().map(|_| '…'));
        Self(shown)
    }
}

impl fmt::Display for Quoted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.0)
    }
}
