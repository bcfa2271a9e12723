"""One puzzle, and all that can be asked about it."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, Literal, Unpack, overload

from . import _native
from ._asking import ask
from ._options import CountOptions, Game, GameOptions, Path, Resources, SolveOptions, arguments_of
from ._reading import Result, read
from ._results import Count, Estimate, Grading, Hint, Solution, SolutionCount, Verdict


class Puzzle:
    """A game with a start and a goal. It never changes.

    `position` is in any form that the command reads, or is an id. Without it or a `file`, the game
    has its usual start.
    """

    __slots__ = ("_inner",)

    def __init__(
        self,
        game: Game,
        position: str | None = None,
        *,
        file: Path = None,
        **options: Unpack[GameOptions],
    ) -> None:
        words = [game] if position is None else [game, position]
        self._inner = _native.Puzzle(arguments_of({"file": file, **options}, *words))

    @property
    def game(self) -> Game:
        return self._inner.game()

    @property
    def position(self) -> str:
        """Its rows, top rank first, joined by `/`."""
        return self._inner.position()

    @property
    def id(self) -> str | None:
        """Peg has none, and nor has a puzzle whose goal was changed."""
        return self._inner.id()

    @property
    def solved(self) -> bool:
        return self._inner.is_solved()

    def moves(self) -> list[str]:
        """Lists the legal moves, but for any that remove the very piece that must be the last."""
        return self._inner.moves()

    def play(self, move: str) -> "Puzzle":
        """Gives the puzzle that is left after a move. The error for an illegal one says why."""
        after = Puzzle.__new__(Puzzle)
        after._inner = self._inner.after(move)
        return after

    def hint(self, level: Literal["winnable", "where", "move", "solution"] = "move") -> Hint:
        """Each level gives more away than the one before."""
        document = json.loads(self._inner.hint(level))
        if "line" in document:
            document["line"] = [played["move"] for played in document["line"]]
        return read(Hint, document)

    def check(self, moves: str | Iterable[str]) -> Verdict:
        """Replays a list of moves, or a text of them."""
        return self._ask(Verdict, "check", {"moves": "-"}, _as_text(moves))

    def svg(self, moves: str | Iterable[str] = ()) -> str:
        """Draws the board, or a board for each of some moves."""
        return self._inner.svg(_as_text(moves))

    @overload
    def count(
        self,
        *,
        estimate: Literal[False] = False,
        solutions_only: Literal[False] = False,
        **options: Unpack[CountOptions],
    ) -> Count: ...
    @overload
    def count(
        self,
        *,
        estimate: Literal[False] = False,
        solutions_only: bool,
        **options: Unpack[CountOptions],
    ) -> SolutionCount: ...
    @overload
    def count(
        self,
        *,
        estimate: Literal[True],
        solutions_only: bool = False,
        **options: Unpack[CountOptions],
    ) -> Estimate: ...
    @overload
    def count(
        self, *, estimate: bool, solutions_only: bool = False, **options: Unpack[CountOptions]
    ) -> SolutionCount | Estimate: ...
    def count(
        self,
        *,
        estimate: bool = False,
        solutions_only: bool = False,
        **options: Unpack[CountOptions],
    ) -> SolutionCount | Estimate:
        """Counts every position, game and solution, exactly."""
        given = {"estimate": estimate, "solutions_only": solutions_only, **options}
        if estimate:
            return self._ask(Estimate, "count", given)
        return self._ask(SolutionCount if solutions_only else Count, "count", given)

    def solve(self, **options: Unpack[SolveOptions]) -> Solution:
        """Finds a line that reaches the goal, or else one that leaves the fewest pieces."""
        return self._ask(Solution, "solve", options)

    def grade(self, **options: Unpack[Resources]) -> Grading:
        """Estimates how hard people find a Hip or Mathrix puzzle, and says why."""
        return self._ask(Grading, "grade", options)

    def _ask(
        self, kind: type[Result], verb: str, options: Mapping[str, object], text: str = ""
    ) -> Result:
        own = self._inner.options()
        if misplaced := GameOptions.__annotations__.keys() & options.keys():
            raise _native.InputError(f"give {min(misplaced)}= to Puzzle(), and not to {verb}()")
        return read(kind, own | ask(verb, {**own, **options}, self.game, self.position, text=text))

    def _options(self) -> dict[str, Any]:
        options: dict[str, Any] = self._inner.options()
        return options | ({"goal": int(options["goal"])} if "goal" in options else {})

    def __getstate__(self) -> tuple[Any, ...]:
        return self.game, self.position, *self._options().items()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        game, position, *options = state
        self._inner = Puzzle(game, position, **dict(options))._inner

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash(self.__getstate__())

    def __repr__(self) -> str:
        keywords = "".join(f", {name}={value!r}" for name, value in self._options().items())
        return f"Puzzle({self.game!r}, {self.position!r}{keywords})"

    def __str__(self) -> str:
        return self._inner.diagram()

    def _repr_svg_(self) -> str:
        return self.svg()


def _as_text(moves: str | Iterable[str]) -> str:
    return moves if isinstance(moves, str) else "\n".join(moves)
