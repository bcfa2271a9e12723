"""The keywords of each question, which are the command's options with `_` for `-`."""

import os
from collections.abc import Callable, Mapping
from typing import Literal, TypeAlias, TypedDict

from ._native import InputError
from ._progress import Progress

Game: TypeAlias = Literal["hip", "mathrix", "peg"]
DailyGame: TypeAlias = Literal["hip", "mathrix"]
Grade: TypeAlias = Literal["easy", "medium", "hard", "expert"]
Rules: TypeAlias = Literal["sums", "arithmetic", "powers", "classic", "open"]
Path: TypeAlias = str | os.PathLike[str] | None
# A path, the text of such a file, or its lines.
HouseRules: TypeAlias = Path | list[str] | tuple[str, ...]
# A number of bytes, or a text such as "4GiB".
Size: TypeAlias = float | str | None


class GameOptions(TypedDict, total=False):
    marks: str | None
    goal: int | None
    rules: Rules | None
    finish: str | None
    marked: str | None


class Resources(TypedDict, total=False):
    threads: int | None
    memory: Size
    progress: bool | Callable[[Progress], object]


class LocalOptions(Resources, total=False):
    disk: Size
    no_estimate: bool
    kernel: str | None
    portable: bool


class JobOptions(LocalOptions, total=False):
    store: Path
    workers: int | None
    coordinator: str | None
    attach: bool
    tls_ca: Path
    token: str | None
    token_file: Path


class CountQuestion(TypedDict, total=False):
    winning: bool
    by_move: bool
    by_length: bool
    endings: bool
    chance: bool
    house_rules: HouseRules


class CountOptions(CountQuestion, JobOptions, total=False):
    plot: Path


class SolveQuestion(Resources, total=False):
    shortest: bool
    longest: bool
    all: bool
    limit: int | None
    budget: int | None
    no_estimate: bool
    table: Path


class SolveOptions(SolveQuestion, total=False):
    plot: Path


class CensusOptions(JobOptions, total=False):
    max_pieces: int | None
    out: Path
    rules: Rules | None
    sample: int | None
    seed: int | None
    solvable_only: bool
    house_rules: HouseRules
    plot: Path


class FindOptions(JobOptions, total=False):
    square_free: bool
    symmetric: bool
    # A number, a `range`, or a text such as "2..5", which includes both its ends.
    solutions: int | range | str | None
    list: bool
    most_solutions: bool
    limit: int | None
    table: Path


class GenerateOptions(JobOptions, total=False):
    grade: Grade | None
    count: int | None
    seed: int | None
    board: str | None
    rules: Rules | None
    whole_numbers: bool
    unique: bool
    budget: int | None


class CountManyOptions(GameOptions, CountQuestion, LocalOptions, total=False):
    pass


class SolveManyOptions(GameOptions, SolveQuestion, total=False):
    pass


class GradeManyOptions(GameOptions, Resources, total=False):
    pass


PATHS = ("file", "house_rules", "out", "plot", "store", "table", "tls_ca", "token_file")


def arguments_of(options: Mapping[str, object], *words: str) -> list[str]:
    """Writes options as the command takes them. No value or word can be taken for an option."""
    arguments = []
    for name, given in options.items():
        flag = "--" + name.replace("_", "-")
        # NumPy's truth values and numbers are not Python's, but each can give its equal.
        value = given.item() if hasattr(given, "item") else given
        if value is True:
            arguments.append(flag)
        elif value is not False and value is not None:
            arguments.append(f"{flag}={_as_text(name, value)}")
    return [*arguments, "--", *words]


def _as_text(name: str, value: object) -> str:
    if name == "house_rules" and isinstance(value, list | tuple):
        return "\n".join(value) + "\n"
    if isinstance(value, range) and value.step == 1 and value:
        return f"{value[0]}..{value[-1]}"
    if name in PATHS:
        if isinstance(value, str | bytes | os.PathLike):
            # No shell has done this.
            return os.path.expanduser(os.fsdecode(value))  # noqa: PTH111
    elif isinstance(value, str):
        return value
    elif isinstance(value, int | float):
        # A column of whole numbers holds floats as soon as it has a gap.
        return str(value).removesuffix(".0")
    raise InputError(f"{name}= cannot be {value!r}")
