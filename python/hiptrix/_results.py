"""The answers. Their fields are those of the command's JSON, which the manual explains."""

from dataclasses import dataclass
from typing import NewType, TypeVar, dataclass_transform

from . import _native
from ._options import DailyGame, Game, Grade, Rules, arguments_of
from ._table import Table

Class = TypeVar("Class", bound=type)
# A number of games may need more than the 64 bits that polars gives to a field of type `int`.
Games = NewType("Games", int)


@dataclass_transform(kw_only_default=True, frozen_default=True)
def result(kind: Class) -> Class:
    dataclass(frozen=True, kw_only=True)(kind)
    return kind


@result
class Cited:
    """The version of Hiptrix, and a command line that gives the same result."""

    version: str
    command: str


@result
class AboutPuzzle(Cited):
    game: Game
    start: str
    rules: Rules | None = None
    goal: int | None = None
    finish: str | None = None
    marked: str | None = None


@result
class Estimate(Cited):
    """A forecast for a job. Memory and disk are in bytes."""

    moves: int
    seconds: float
    cores: int
    memory: int
    disk: int
    least_disk: int


@result
class Layer:
    """The positions with one number of pieces."""

    pieces: int
    positions: int
    moves: int
    dead_ends: int
    games_ending: Games
    winning: int | None = None


@result
class FirstMove:
    move: str
    solutions: Games
    chance: float | None = None


@result
class Length:
    moves: int
    solutions: Games


@result
class Ending:
    position: str
    games: Games


@result
class SolutionCount(AboutPuzzle):
    house_rules: str | None = None
    solutions: Games


@result
class Count(SolutionCount):
    """Everything that can happen from one start."""

    positions: int
    moves: int
    games: Games
    best: int
    winning: int | None = None
    chance: float | None = None
    layers: Table[Layer]
    first_moves: Table[FirstMove] | None = None
    lengths: Table[Length] | None = None
    endings: Table[Ending] | None = None

    def _repr_svg_(self) -> str:
        title = f"{self.game} · {self.positions:,} positions · {self.solutions:,} solutions"
        return _layers_svg(title, list(self.layers))


@result
class Solution(AboutPuzzle):
    """A line that reaches the goal, or else the best that was found."""

    solvable: bool | None = None
    best: int
    proven: bool
    line: list[str]
    searched: int
    finishes: list[str] | None = None
    reason: str | None = None
    lines: list[list[str]] | None = None
    complete: bool | None = None

    def _repr_svg_(self) -> str:
        options = {name: getattr(self, name) for name in ("rules", "goal", "finish", "marked")}
        puzzle = _native.Puzzle(arguments_of(options, self.game, self.start))
        return puzzle.svg("\n".join(self.line))


@result
class Verdict(AboutPuzzle):
    """How a list of moves went. `move_number`, `move` and `reason` tell of an illegal move.

    If a deal's equations were given without cells, `line` has them with the best choice of coins.
    """

    legal: bool
    solved: bool
    remaining: int
    position: str
    move_number: int | None = None
    move: str | None = None
    reason: str | None = None
    line: list[str] | None = None


@result
class Hint:
    """As much of a winning line as was asked for. `winnable` is None if that is unknown."""

    winnable: bool | None = None
    cells: list[str] | None = None
    move: str | None = None
    line: list[str] | None = None


@result
class Facts:
    solutions: int | None = None
    shortest: int | None = None
    discoveries: int | None = None
    chance: float | None = None


@result
class Grading(AboutPuzzle):
    """How hard people will find a puzzle. One that cannot be solved has no grade."""

    id: str | None = None
    solvable: bool
    grade: Grade | None = None
    score: int | None = None
    reasons: list[str]
    facts: Facts | None = None
    line: list[str] | None = None


@result
class GeneratedPuzzle:
    id: str
    game: DailyGame
    position: str
    rules: Rules | None = None
    grade: Grade
    score: int
    line: list[str]
    facts: Facts | None = None

    def _repr_svg_(self) -> str:
        return _native.Puzzle([self.game, self.id]).svg("")


@result
class PuzzleSet(Cited):
    """It has fewer puzzles than were `asked` for if the budget ran out."""

    seed: int
    asked: int
    candidates: int
    puzzles: Table[GeneratedPuzzle]


@result
class BestResult:
    best: int
    positions: int
    example: str


@result
class HipLayer:
    pieces: int
    positions: int
    winning: int
    dead_ends: int
    dead_end: str | None = None
    bests: Table[BestResult]


@result
class HipCensus(Cited):
    """Every position of a board, up to symmetry."""

    game: Game
    board: str
    max_pieces: int | None = None
    positions: int
    winning: int
    layers: Table[HipLayer]

    def _repr_svg_(self) -> str:
        title = f"hip · {self.board} · {self.winning:,} of {self.positions:,} positions can be won"
        return _layers_svg(title, list(self.layers))


@result
class GoodPair:
    deals: int
    solvable_deals: int


@result
class FinishingCells:
    cells: int
    deals: int
    example: str | None = None


@result
class MathrixCensus(Cited):
    """Every deal of a board, or a sample of them."""

    game: Game
    board: str
    rules: Rules
    house_rules: str | None = None
    deals: int
    solvable_deals: int
    seed: int | None = None
    interval: list[float] | None = None
    good_pair: GoodPair | None = None
    finishing_cells: Table[FinishingCells] | None = None

    def _repr_svg_(self) -> str | None:
        if not self.finishing_cells:
            return None
        which = "deals" if self.interval is None else "sampled deals"
        won = f"{self.solvable_deals:,} of {self.deals:,} {which} can be won"
        shares = [(row.cells, 100 * row.deals / self.deals) for row in self.finishing_cells]
        rules = f"{self.rules} with house rules" if self.house_rules else self.rules
        return _native.deals_svg(f"mathrix · {self.board} · {rules} · {won}", shares)


@result
class FoundPosition:
    position: str
    solutions: int | None = None


@result
class Found(Cited):
    """The positions that pass the filters, of which the first few or all are listed."""

    game: Game
    board: str
    pieces: int
    matches: int
    arrangements: int
    positions: Table[FoundPosition]


@result
class Equation(Cited):
    """Two fields answer a search, the next three judge an equation, and the rest are a list."""

    found: bool | None = None
    equation: str | None = None
    valid: bool | None = None
    reason: str | None = None
    undecided: bool | None = None
    rules: Rules | None = None
    non_equations: list[str] | None = None


def _layers_svg(title: str, layers: list[Layer | HipLayer]) -> str:
    rows = [(row.pieces, (row.positions, row.winning or 0, row.dead_ends)) for row in layers]
    return _native.layers_svg(title, rows)
