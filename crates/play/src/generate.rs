//! Making puzzles. Candidate i of a set depends only on the request and i, so whoever shares the
//! candidates out gets the same set.

use hiptrix_core::{Dice, breed};
use hiptrix_equation::Finder;
use hiptrix_hip::{FEWEST_PIECES, Hip, grading as hip};
use hiptrix_mathrix::grading::{self as mathrix, Builder, Features, MOST_CELLS, Shuffler, Wishes};
use hiptrix_mathrix::{Deal, FULL_BOARD, MAX_SIDE, shuffled};
use hiptrix_notation::Size;
use serde::{Deserialize, Serialize};

#[cfg(feature = "clap")]
use crate::args::{one_of, random_seed, whole_number};
use crate::{AsText, Error, Facts, GameKind, Grade, OptionError, RuleSet, Start};

/// Raise it whenever a seed comes to give other puzzles, so that one set never mixes two methods.
pub const GENERATOR_METHOD: u32 = 3;
/// A deal of this size takes a few minutes.
pub const SMALL_BOARD: Size = Size { rows: 3, columns: 4 };
/// A set is no larger than this, as each of its puzzles is compared with every other.
pub(crate) const MOST_PUZZLES: u64 = 2000;
/// Under `sums`, so many candidates of each grade aim at `2=2`, and not at `1=1`. Such deals are
/// scarcer, and at the highest grade there are hardly any.
const EVEN_IN_SIX: [u64; 4] = [4, 4, 3, 1];
const MOST_CANDIDATES: u64 = 1 << 20;

/// Which puzzles of a grade to make. An option that the game does not have is an error.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct GenerateOptions {
    /// How many
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = 1))]
    pub count: u32,
    /// The same seed gives the same puzzles
    #[cfg_attr(feature = "clap", arg(long, value_name = "S", default_value_t = random_seed()))]
    #[cfg_attr(feature = "clap", arg(hide_default_value = true))]
    #[cfg_attr(
        feature = "clap",
        arg(
            help = "The same seed gives the same puzzles [default: a random one, which is printed]"
        )
    )]
    pub seed: u64,
    /// Hip: 4x4 to 8x8 [default: 6x6]. Mathrix: up to 24 cells [default: 4x6]
    #[cfg_attr(feature = "clap", arg(long, value_name = "ROWSxCOLUMNS"))]
    pub board: Option<Size>,
    /// Mathrix: the operations allowed [default: classic]
    #[cfg_attr(feature = "clap", arg(long, ignore_case = true, value_parser = one_of(RuleSet::ALL)))]
    pub rules: Option<RuleSet>,
    /// Mathrix: give a line with no fraction or negative number; the rules limit its operations
    #[serde(default)]
    #[cfg_attr(feature = "clap", arg(long))]
    pub whole_numbers: bool,
    /// Hip: make puzzles with exactly one solution
    #[serde(default)]
    #[cfg_attr(feature = "clap", arg(long))]
    pub unique: bool,
    /// The most candidates to try [default: 200, and 20 for each puzzle]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_parser = whole_number::<u64>))]
    pub budget: Option<u64>,
}

/// One puzzle, from seed 0.
impl Default for GenerateOptions {
    fn default() -> Self {
        Self {
            count: 1,
            seed: 0,
            board: None,
            rules: None,
            whole_numbers: false,
            unique: false,
            budget: None,
        }
    }
}

/// Everything that decides a set of puzzles.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct GenerateRequest {
    /// The game
    #[cfg_attr(feature = "clap", arg(ignore_case = true, value_parser = one_of(GameKind::DAILY)))]
    pub game: GameKind,
    /// How hard
    #[cfg_attr(feature = "clap", arg(long, ignore_case = true, value_parser = one_of(Grade::ALL)))]
    #[cfg_attr(feature = "clap", arg(default_value = "medium"))]
    pub grade: Grade,
    #[serde(flatten, skip_deserializing)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub options: GenerateOptions,
}

/// A bred puzzle, which joins a set unless it is too like an earlier one. Stores hold its JSON.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Candidate {
    #[serde(rename = "id")]
    pub start: Start,
    pub score: u32,
    pub line: Vec<String>,
    #[serde(default)]
    pub features: Features,
    /// They take long to count, so only the chosen candidates get them.
    pub facts: Option<Facts>,
}

/// The result of a [`GenerateRequest`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PuzzleSet {
    #[serde(with = "AsText")]
    pub seed: u64,
    /// There are fewer puzzles than this if the budget ran out.
    pub asked: u32,
    /// The number of candidates tried.
    pub candidates: u64,
    pub puzzles: Vec<GeneratedPuzzle>,
}

/// One puzzle of a set. Its game, position and rules repeat what its id holds, for other programs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GeneratedPuzzle {
    #[serde(rename = "id")]
    pub start: Start,
    pub game: GameKind,
    pub position: String,
    pub rules: Option<RuleSet>,
    pub grade: Grade,
    pub score: u32,
    pub line: Vec<String>,
    pub facts: Option<Facts>,
}

impl GenerateRequest {
    pub fn new(game: GameKind, grade: Grade, count: u32, seed: u64) -> Self {
        Self { game, grade, options: GenerateOptions { count, seed, ..Default::default() } }
    }

    /// The most candidates to try, with the default filled in.
    pub fn most_candidates(&self) -> u64 {
        self.options.budget.unwrap_or(200 + 20 * u64::from(self.options.count))
    }

    fn is_hip(&self) -> bool {
        self.game == GameKind::Hip
    }

    fn rules(&self) -> RuleSet {
        self.options.rules.unwrap_or_default()
    }

    fn board(&self) -> Size {
        self.options.board.unwrap_or(if self.is_hip() { hip::USUAL_BOARD } else { FULL_BOARD })
    }

    /// Refuses a request that cannot be met. The other methods need one that passes.
    pub fn check(&self) -> Result<(), Error> {
        let GenerateOptions { count, rules, whole_numbers, unique, .. } = self.options;
        OptionError::check_range("count", 1..=MOST_PUZZLES, count)?;
        OptionError::check_range("budget", 0..=MOST_CANDIDATES, self.most_candidates())?;
        let given =
            [("rules", rules.is_some()), ("whole_numbers", whole_numbers), ("unique", unique)];
        let board = self.board();
        match self.game {
            GameKind::Hip => {
                OptionError::check_taken(self.game, &["unique"], &given)?;
                let fits = hip::SIDES.contains(&board.rows) && hip::SIDES.contains(&board.columns);
                if fits { Ok(()) } else { Err(Error::NoHipPuzzlesOn(board)) }
            }
            GameKind::Mathrix => {
                OptionError::check_taken(self.game, &["rules", "whole_numbers"], &given)?;
                check_mathrix_board(board)
            }
            GameKind::Peg => Err(Error::OnlyFor("generated puzzles", GameKind::DAILY)),
        }
    }

    /// Breeds the start of the candidate with this number, which may come to nothing.
    pub fn breed(&self, candidate: u64) -> Option<Start> {
        let dice = &mut self.dice(candidate);
        if self.is_hip() {
            return breed(&mut self.hip_breeder(dice), dice).map(Start::Hip);
        }
        self.breed_deal(mathrix::tricks_to_shun(dice), dice)
    }

    fn breed_deal(&self, shunned: Features, dice: &mut Dice) -> Option<Start> {
        let (board, rules, grade) = (self.board(), self.rules(), self.grade);
        if rules == RuleSet::Sums {
            let last_coin = if dice.below(6) < EVEN_IN_SIX[grade as usize] { 2 } else { 1 };
            let wishes = Wishes { board, rules, grade, shunned: 0 };
            return breed(&mut Builder::new(wishes, last_coin), dice).map(Start::from);
        }
        let wishes = Wishes { board, rules, grade, shunned };
        breed(&mut Shuffler(wishes), dice).map(Start::from)
    }

    /// Finds one start for someone who is waiting, with no care for how it differs from others.
    pub fn breed_in_a_hurry(&self) -> Option<Start> {
        (0..self.most_candidates()).find_map(|candidate| {
            let dice = &mut self.dice(candidate);
            if !self.is_hip() {
                return self.breed_deal(0, dice);
            }
            breed(&mut self.hip_breeder(dice).in_a_hurry(), dice).map(Start::Hip)
        })
    }

    fn hip_breeder(&self, dice: &mut Dice) -> hip::Breeder {
        hip::Breeder::new(self.board(), self.grade, self.options.unique, dice)
    }

    /// Each grade has its own dice, or one seed's puzzles would be variations on each other.
    fn dice(&self, candidate: u64) -> Dice {
        Dice::new(self.options.seed, candidate << 2 | self.grade as u64)
    }

    /// Makes the finder for [`Self::complete`]. It remembers its work, so keep it for many candidates.
    pub fn finder(&self) -> Finder {
        mathrix::finder_for(self.rules(), self.grade, self.options.whole_numbers)
    }

    /// Breeds and completes the candidate with this number, which may come to nothing.
    pub fn candidate(&self, number: u64, finder: &mut Finder) -> Option<Candidate> {
        self.complete(self.breed(number)?, finder)
    }

    /// Scores a bred start and finds its line, unless it has none that this request allows.
    pub fn complete(&self, start: Start, finder: &mut Finder) -> Option<Candidate> {
        let (score, line): (_, Vec<_>) = match &start {
            Start::Hip(grid) => {
                let game = Hip::new(grid, FEWEST_PIECES).ok()?;
                let line = hip::graded_line(&game)?;
                (hip::score(&game), line.iter().map(ToString::to_string).collect())
            }
            Start::Mathrix(coins, rules) => {
                let deal = Deal { coins: coins.clone(), rules: *rules, finish: None };
                let line = deal.line(finder).filter(|_| !deal.repeats_itself())?;
                (deal.score()?, line.iter().map(ToString::to_string).collect())
            }
        };
        let features = mathrix::features_of(&line, start.rules());
        Some(Candidate { start, score, features, line, facts: None })
    }

    /// Makes the result, from the candidates that were accepted out of so many tried.
    pub fn puzzle_set(&self, tried: u64, accepted: Vec<Candidate>) -> PuzzleSet {
        let puzzle = |Candidate { start, score, line, facts, .. }| GeneratedPuzzle {
            game: start.game(),
            position: start.position(),
            rules: start.rules(),
            grade: self.grade,
            start,
            score,
            line,
            facts,
        };
        let puzzles = accepted.into_iter().map(puzzle).collect();
        let GenerateOptions { seed, count, .. } = self.options;
        PuzzleSet { seed, asked: count, candidates: tried, puzzles }
    }
}

/// Refuses a board on which no Mathrix puzzle is made.
pub fn check_mathrix_board(board: Size) -> Result<(), Error> {
    if board.cells() > MOST_CELLS || board.longer_side() > MAX_SIDE {
        return Err(Error::TooLargeToDeal(board));
    }
    if board.cells() <= 1 {
        return Err(Error::OneCoin);
    }
    Ok(())
}

/// Shuffles a full deal until it can be won. It has no particular grade.
pub fn solvable_deal(seed: u64, rules: RuleSet) -> Start {
    let mut dice = Dice::new(seed, 0);
    loop {
        let deal = Deal { rules, ..Deal::of(shuffled(FULL_BOARD, &mut dice)) };
        if deal.score().is_some() {
            return deal.into();
        }
    }
}
