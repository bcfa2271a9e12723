//! Puts each position of a range of entries to the filters.

use std::cmp::Ordering;
use std::ops::Range;

use hiptrix_core::Kernel;
use hiptrix_hip::KillerMove;
use hiptrix_notation::Size;
use hiptrix_search::CountError;
use serde::{Deserialize, Serialize};

use super::FindRequest;
use super::counter::Counter;
use super::wins::Wins;
use crate::census::hip::Space;

/// What a scan has found so far. Stores hold its JSON.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Matches {
    /// The classes that were looked at, whether they passed or not.
    pub examined: u64,
    pub classes: u64,
    pub arrangements: u64,
    /// Where the filters leave only one number of solutions, every match has this many.
    solutions: Option<u128>,
    pub listed: Vec<Listed>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Listed {
    pub position: u64,
    pub solutions: Option<u128>,
}

impl Matches {
    /// Adds the matches of later entries.
    pub fn add(&mut self, later: Self, limit: usize) {
        self.examined += later.examined;
        if self.admits(later.solutions) {
            self.classes += later.classes;
            self.arrangements += later.arrangements;
            self.listed.extend(later.listed);
            self.listed.truncate(limit);
        }
    }

    /// Says whether matches with so many solutions count, and forgets any that have fewer.
    #[inline(always)]
    fn admits(&mut self, solutions: Option<u128>) -> bool {
        let order = solutions.cmp(&self.solutions);
        if order == Ordering::Greater {
            *self = Self { examined: self.examined, solutions, ..Self::default() };
        }
        order != Ordering::Less
    }
}

/// How a scan learns about a position's solutions.
pub(super) enum Oracle<'a> {
    Unasked,
    UpTo(u64, Wins<'a>),
    Counting(&'a Counter),
}

pub(super) struct Scan<'a> {
    request: &'a FindRequest,
    space: &'a Space,
    oracle: Oracle<'a>,
    /// It lists no more matches than this.
    limit: usize,
    /// The last square seen. The next position mostly has it too.
    square: u64,
    killers: Vec<KillerMove>,
    overflowed: bool,
    matches: Matches,
}

impl<'a> Scan<'a> {
    pub fn new(
        request: &'a FindRequest,
        space: &'a Space,
        oracle: Oracle<'a>,
        limit: usize,
    ) -> Self {
        let matches = Matches::default();
        Self {
            request,
            space,
            oracle,
            limit,
            square: 0,
            killers: Vec::new(),
            overflowed: false,
            matches,
        }
    }

    pub fn run(&mut self, entries: Range<u64>, kernel: Kernel) {
        kernel.run(
            #[inline(always)]
            || {
                self.space.index.walk(
                    self.request.pieces,
                    entries,
                    #[inline(always)]
                    |position, is_first_of_class| {
                        if is_first_of_class {
                            self.examine(position);
                        }
                    },
                );
            },
        );
    }

    pub fn finish(self) -> Result<Matches, CountError> {
        if self.overflowed { Err(CountError::Overflow) } else { Ok(self.matches) }
    }

    #[inline(always)]
    fn examine(&mut self, position: u64) {
        self.matches.examined += 1;
        let options = &self.request.options;
        if options.square_free && self.has_square(position) {
            return;
        }
        if options.symmetric && !self.is_symmetric(position) {
            return;
        }
        // The second is true if there may be more than were found.
        let found = match &self.oracle {
            Oracle::Unasked => None,
            Oracle::UpTo(enough, wins) => {
                let found = wins.up_to(*enough, position, &mut self.killers);
                Some((found.into(), found == *enough))
            }
            Oracle::Counting(counter) => {
                let found = counter.solutions(self.space, position);
                self.overflowed |= found.is_err();
                found.ok().map(|found| (found, false))
            }
        };
        let range = options.range();
        if found.zip(range).is_some_and(|((found, _), range)| !range.contains(found)) {
            return;
        }
        let solutions = found.and_then(|(found, may_be_more)| (!may_be_more).then_some(found));
        let all_alike = options.most_solutions || range.is_some_and(|it| it.exact().is_some());
        if self.matches.admits(solutions.filter(|_| all_alike)) {
            self.matches.classes += 1;
            self.matches.arrangements += u64::from(self.space.game.class_size(position));
            if self.matches.listed.len() < self.limit {
                self.matches.listed.push(Listed { position, solutions });
            }
        }
    }

    /// Such a position has fewer images than the board has symmetries.
    #[inline(always)]
    fn is_symmetric(&self, position: u64) -> bool {
        let Size { rows, columns } = self.request.board;
        self.space.game.class_size(position) < if rows == columns { 8 } else { 4 }
    }

    #[inline(always)]
    fn has_square(&mut self, position: u64) -> bool {
        if self.square == 0 || self.square & !position != 0 {
            self.square = self.space.game.any_square(position).unwrap_or(0);
        }
        self.square != 0
    }
}
