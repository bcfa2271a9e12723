"""One question about many positions, on all cores, with the answers in their order.

The options apply to every position. The first bad one raises an error that gives its index.
"""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias, Unpack, overload

from ._asking import follow
from ._native import InputError
from ._options import CountManyOptions, Game, GradeManyOptions, SolveManyOptions
from ._puzzle import Puzzle
from ._reading import Result, read
from ._results import Count, FoundPosition, GeneratedPuzzle, Grading, Solution, SolutionCount
from ._table import Table

Position: TypeAlias = str | Puzzle | GeneratedPuzzle | FoundPosition


@overload
def count_many(
    game: Game,
    positions: Iterable[Position],
    *,
    solutions_only: Literal[False] = False,
    **options: Unpack[CountManyOptions],
) -> Table[Count]: ...
@overload
def count_many(
    game: Game,
    positions: Iterable[Position],
    *,
    solutions_only: Literal[True],
    **options: Unpack[CountManyOptions],
) -> Table[SolutionCount]: ...
def count_many(
    game: Game,
    positions: Iterable[Position],
    *,
    solutions_only: bool = False,
    **options: Unpack[CountManyOptions],
) -> Table[Count] | Table[SolutionCount]:
    """Counts each position or id, as `Puzzle.count` does."""
    if solutions_only:
        return _ask_of_each(
            SolutionCount, "count", game, positions, {"solutions_only": True, **options}
        )
    return _ask_of_each(Count, "count", game, positions, options)


def solve_many(
    game: Game, positions: Iterable[Position], **options: Unpack[SolveManyOptions]
) -> Table[Solution]:
    """Solves each position or id, as `Puzzle.solve` does."""
    return _ask_of_each(Solution, "solve", game, positions, options)


def grade_many(
    game: Game, positions: Iterable[Position], **options: Unpack[GradeManyOptions]
) -> Table[Grading]:
    """Grades each position or id, as `Puzzle.grade` does."""
    return _ask_of_each(Grading, "grade", game, positions, options)


def _ask_of_each(
    kind: type[Result],
    verb: str,
    game: Game,
    positions: Iterable[Position],
    options: Mapping[str, object],
) -> Table[Result]:
    results = Table(kind=kind)
    unread = b""

    def take(output: bytes) -> None:
        nonlocal unread
        *lines, unread = (unread + output).split(b"\n")
        for document in map(json.loads, lines):
            if "error" in document:
                raise InputError(f"position {len(results)}: {document['error']['message']}")
            results.append(read(kind, _goal_of(document["command"]) | document))

    # This sets HIPTRIX_COORDINATOR aside, which a batch of counts would refuse.
    here = {"coordinator": options.get("coordinator", "")} if verb == "count" else {}
    if sheet := _as_sheet(positions):
        follow(verb, {**options, **here, "batch": "-"}, (game,), sheet, take)
    return results


def _goal_of(command: str) -> dict[str, str]:
    """The JSON gives a changed goal only in its command. No cell or number needs quotes there."""
    goal = dict(re.findall(r" --(goal|finish|marked) (\w+)", command))
    return {name: value for name, value in goal.items() if (name, value) != ("goal", "3")}


def _as_text(index: int, position: Position) -> str:
    if isinstance(position, FoundPosition):
        return position.position
    if isinstance(position, Puzzle | GeneratedPuzzle):
        if position.id is not None:
            return position.id
        if position == Puzzle(position.game, position.position):
            return position.position
        raise InputError(f"position {index} has a goal of its own: give the goal as a keyword")
    if not isinstance(position, str):
        raise TypeError(f"position {index} is {position!r}, and not a puzzle, its text or its id")
    if not position.replace(",", "").replace(";", "").strip():
        raise InputError(f"position {index} is blank")
    return position


def _as_sheet(positions: Iterable[Position]) -> str:
    """Writes a row of CSV for each position, none of which the command may take for a blank."""
    if isinstance(positions, str):
        raise TypeError("give a list of positions, and not one text")
    rows = io.StringIO()
    writer = csv.writer(rows)
    for index, position in enumerate(positions):
        writer.writerow([index, _as_text(index, position)])
    return rows.getvalue() and f"index,position\n{rows.getvalue()}"
