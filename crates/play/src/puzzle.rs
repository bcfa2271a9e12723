//! The one place that lists the games. Every match here is exhaustive, so the compiler names each
//! arm that a new game needs.

use std::sync::Arc;

use hiptrix_core::{Game, Playable};
use hiptrix_hip::{FEWEST_PIECES, Hip};
use hiptrix_mathrix::{Deal, Mathrix};
use hiptrix_notation::{Cell, counted, read_equations};
use hiptrix_peg::{Goal, Peg};

use crate::{
    Error, Facts, Frame, GameKind, GameOptions, Grading, Hint, HintLevel, IllegalMove, Played,
    Solution, Solver, Start, Verdict, check, frames, hint, moves, solution_of,
};

/// A game, a starting position and a goal. A clone shares the game's tables.
#[derive(Clone)]
pub enum Puzzle {
    Hip(Arc<Hip>),
    Mathrix(Arc<Mathrix>),
    Peg(Arc<Peg>),
}

/// Evaluates `$work` with `$game` as the puzzle's own game, whose type is then known.
#[macro_export]
macro_rules! with_game {
    ($puzzle:expr, |$game:ident| $work:expr) => {
        match $puzzle {
            $crate::Puzzle::Hip($game) => $work,
            $crate::Puzzle::Mathrix($game) => $work,
            $crate::Puzzle::Peg($game) => $work,
        }
    };
}

/// What differs from game to game.
impl Puzzle {
    fn read(kind: GameKind, position: Option<&str>, options: &GameOptions) -> Result<Self, Error> {
        options.check(kind)?;
        let GameOptions { ref marks, goal, rules, finish, marked } = *options;
        let marks = marks.as_ref();
        Ok(match kind {
            GameKind::Hip => Self::Hip(Hip::read(position, marks, goal)?.into()),
            GameKind::Mathrix => {
                Self::Mathrix(Mathrix::new(Deal::read(position, rules, finish)?)?.into())
            }
            GameKind::Peg => Self::Peg(Peg::read(position, marks, Goal { finish, marked })?.into()),
        })
    }

    pub fn kind(&self) -> GameKind {
        match self {
            Self::Hip(_) => GameKind::Hip,
            Self::Mathrix(_) => GameKind::Mathrix,
            Self::Peg(_) => GameKind::Peg,
        }
    }

    /// The options that set this puzzle up. Equal puzzles give equal options, however they were typed.
    pub fn options(&self) -> GameOptions {
        let none = GameOptions::default();
        match self {
            Self::Hip(game) => GameOptions {
                goal: Some(game.goal()).filter(|&goal| goal != FEWEST_PIECES),
                ..none
            },
            Self::Mathrix(game) => {
                let deal = game.deal();
                GameOptions { rules: Some(deal.rules), finish: deal.finish, ..none }
            }
            Self::Peg(game) => {
                let goal = game.goal();
                GameOptions { finish: goal.finish, marked: goal.marked, ..none }
            }
        }
    }

    /// The puzzle in the form that has an id. Only a daily game with its usual goal has one.
    pub fn as_start(&self) -> Option<Start> {
        match self {
            Self::Hip(game) => {
                (game.goal() == FEWEST_PIECES).then(|| Start::Hip(game.board().grid(game.start())))
            }
            Self::Mathrix(game) => game.deal().finish.is_none().then(|| game.deal().clone().into()),
            Self::Peg(_) => None,
        }
    }

    /// Estimates how hard people find it, or gives `None` if it cannot be solved. One that is won
    /// already is no puzzle.
    pub fn grade(&self, solver: &Solver) -> Result<Option<Grading>, Error> {
        match self {
            Self::Hip(_) | Self::Mathrix(_) if self.is_won_by(&[]) => Err(Error::AlreadyWon),
            Self::Hip(game) => Ok(hiptrix_hip::grading::grade(game, solver)?),
            Self::Mathrix(game) => Ok(game.grade()),
            Self::Peg(_) => Err(Error::OnlyFor("grades", GameKind::DAILY)),
        }
    }

    /// The win that its grade is about. It is `None` if there is no win, or if it is too large to say.
    pub fn graded_line(&self) -> Option<Vec<String>> {
        fn written(line: Vec<impl ToString>) -> Vec<String> {
            line.iter().map(ToString::to_string).collect()
        }
        match self {
            Self::Hip(game) => hiptrix_hip::grading::graded_line(game).map(written),
            Self::Mathrix(game) => game.deal().graded_line().map(written),
            Self::Peg(_) => None,
        }
    }

    /// The pieces that can plainly never leave the board, though the goal needs them to.
    pub fn stranded(&self) -> Vec<Cell> {
        match self {
            Self::Mathrix(game) if game.pieces(game.start()) > 1 => game.stuck(),
            Self::Hip(_) | Self::Mathrix(_) | Self::Peg(_) => Vec::new(),
        }
    }

    /// Gives the puzzle that is left after a move. None is, if the move removes the very piece that
    /// must be the last.
    pub fn after(&self, written: &str) -> Result<Self, IllegalMove> {
        let played = self.play(written)?;
        let mut options = self.options();
        let kept = match self {
            Self::Hip(_) => None,
            Self::Mathrix(_) => options.finish,
            Self::Peg(_) => options.marked,
        };
        if let Some(cell) = kept.filter(|cell| played.removed.contains(cell)) {
            return Err(IllegalMove::LosesTheGoal(cell));
        }
        if let Some(step) = played.step.filter(|step| Some(step.from) == options.marked) {
            options.marked = Some(step.to);
        }
        Ok(Self::read(self.kind(), Some(&played.position), &options)
            .expect("a move leaves a position"))
    }

    /// The facts of a solvable puzzle that are known without running a count, within so many bytes.
    pub fn quick_facts(&self, memory: u64) -> Facts {
        match self {
            Self::Hip(game) => {
                let (solutions, shortest) =
                    hiptrix_hip::grading::solutions_and_shortest(game, memory).unzip();
                Facts { solutions: solutions.map(u128::from), shortest, ..Facts::default() }
            }
            Self::Mathrix(game) => Facts {
                shortest: Some(game.pieces(game.start()) - 1),
                discoveries: game.fewest_discoveries(),
                ..Facts::default()
            },
            Self::Peg(_) => Facts::default(),
        }
    }
}

/// What works alike for every game.
impl Puzzle {
    /// Reads a position or an id, as a person wrote it. `None` is the game's usual start.
    pub fn new(
        kind: GameKind,
        position: Option<&str>,
        options: &GameOptions,
    ) -> Result<Self, Error> {
        let Some(start) = position.and_then(Start::from_id).transpose()? else {
            return Self::read(kind, position, options);
        };
        if kind != start.game() {
            return Err(Error::IdOfAnotherGame { found: start.game(), wanted: kind });
        }
        let options =
            GameOptions { rules: options.rules.or(start.rules()), marks: None, ..options.clone() };
        Self::read(kind, Some(&start.position()), &options)
    }

    pub fn from_id(id: &str) -> Result<Self, Error> {
        Self::from_start(&id.parse()?)
    }

    pub fn from_start(start: &Start) -> Result<Self, Error> {
        let options = GameOptions { rules: start.rules(), ..GameOptions::default() };
        Self::read(start.game(), Some(&start.position()), &options)
    }

    /// A short name that holds the game, the start and the rule set. Peg has none, nor has a changed goal.
    pub fn id(&self) -> Option<String> {
        self.as_start().map(|start| start.id())
    }

    /// The starting position: its rows, top rank first, joined by `/`.
    pub fn start(&self) -> String {
        with_game!(self, |game| game.text(game.start()))
    }

    /// The starting position, drawn with its ranks and files.
    pub fn diagram(&self) -> String {
        with_game!(self, |game| game.diagram(game.start()))
    }

    /// Words the goal, such as "3 pieces".
    pub fn goal_text(&self) -> String {
        with_game!(self, |game| game.goal_text())
    }

    /// Words a number of this game's pieces, such as "1 coin".
    pub fn pieces_text(&self, pieces: u8) -> String {
        with_game!(self, |game| counted(pieces, game.piece_name()))
    }

    /// What this game calls one move, such as "jump".
    pub fn move_name(&self) -> &'static str {
        with_game!(self, |game| game.move_name())
    }

    /// Explains the symbols in the diagrams of a [`Solution`].
    pub fn legend(&self) -> &'static str {
        with_game!(self, |game| game.legend())
    }

    /// Points out something unusual about the start, which may be a slip.
    pub fn remark(&self) -> Option<String> {
        with_game!(self, |game| game.remark())
    }

    /// Says why the goal cannot be reached, if that is known with no search.
    pub fn impossibility(&self) -> Option<String> {
        with_game!(self, |game| game.impossibility())
    }

    /// Replays a list of moves. An illegal move is a verdict; an unreadable list is an error.
    /// The equations of a deal may all lack their cells, which are then chosen as well as they can be.
    pub fn check(&self, moves: &str) -> Result<Verdict, Error> {
        let verdict = with_game!(self, |game| check::check(game.as_ref(), moves));
        match self {
            Self::Mathrix(game) if verdict.is_err() => read_equations(moves)
                .map_or(verdict, |equations| check::without_cells(game, equations?)),
            Self::Hip(_) | Self::Mathrix(_) | Self::Peg(_) => verdict,
        }
    }

    pub fn is_won_by(&self, line: &[String]) -> bool {
        self.check(&line.join("\n")).is_ok_and(|verdict| verdict.solved)
    }

    /// Refuses a puzzle in which there is nothing to do.
    pub fn with_a_move(self) -> Result<Self, Error> {
        match with_game!(&self, |game| check::replay(game.as_ref(), &[])) {
            Verdict { solved: true, .. } => Err(Error::AlreadyWon),
            Verdict { moves_left: 0, .. } => Err(Error::NoMove),
            _ => Ok(self),
        }
    }

    /// Lists the moves that [`Self::after`] takes.
    pub fn moves(&self) -> Vec<String> {
        let mut moves = with_game!(self, |game| moves::legal(game.as_ref()));
        if let GameOptions { finish: Some(_), .. } | GameOptions { marked: Some(_), .. } =
            self.options()
        {
            moves.retain(|written| self.after(written).is_ok());
        }
        moves
    }

    /// Plays one move from the start. The error tells the player why it is refused.
    pub fn play(&self, written: &str) -> Result<Played, IllegalMove> {
        with_game!(self, |game| moves::play(game.as_ref(), written))
    }

    /// Finds a line that reaches the goal, or else one that leaves the fewest pieces.
    pub fn solve(&self, solver: &Solver) -> Solution {
        with_game!(self, |game| solution_of(game.as_ref(), game.solve(solver)))
    }

    /// Gives a picture of each move of a list, and then of its end. An illegal move is an error.
    pub fn frames(&self, moves: &str) -> Result<Vec<Frame>, Error> {
        let mut frames = with_game!(self, |game| frames::of_line(game.as_ref(), moves))?;
        if let Self::Mathrix(game) = self {
            for frame in &mut frames {
                let cells = frame.effect.focus.iter().map(|&cell| game.bit(cell)).sum::<u64>();
                let string = game.equations().iter().find(|string| string.cells == cells);
                frame.is_discovery = string.is_some_and(|string| string.discovery().is_some());
            }
        }
        Ok(frames)
    }

    /// Says whether the start can be won, and as much of how as `level` asks for.
    pub fn hint(&self, level: HintLevel) -> Hint {
        hint::hint(self, None, level)
    }
}
