"""The questions that are not about one puzzle."""

from collections.abc import Iterable
from typing import Literal, Unpack, overload

from ._asking import ask
from ._native import InputError
from ._options import CensusOptions, DailyGame, FindOptions, GenerateOptions, Rules
from ._reading import read
from ._results import Equation, Estimate, Found, HipCensus, MathrixCensus, PuzzleSet


@overload
def census(
    game: Literal["hip"],
    *,
    board: str,
    estimate: Literal[False] = False,
    **options: Unpack[CensusOptions],
) -> HipCensus: ...
@overload
def census(
    game: Literal["mathrix"],
    *,
    board: str,
    estimate: Literal[False] = False,
    **options: Unpack[CensusOptions],
) -> MathrixCensus: ...
@overload
def census(
    game: DailyGame,
    *,
    board: str,
    estimate: Literal[True],
    **options: Unpack[CensusOptions],
) -> Estimate: ...
def census(
    game: DailyGame,
    *,
    board: str,
    estimate: bool = False,
    **options: Unpack[CensusOptions],
) -> HipCensus | MathrixCensus | Estimate:
    """Solves every Hip position of a board such as "5x5", or counts the deals that can be won."""
    document = ask("census", {"board": board, "estimate": estimate, **options}, game)
    if estimate:
        return read(Estimate, document)
    return read(HipCensus, document) if document["game"] == "hip" else read(MathrixCensus, document)


@overload
def find(
    game: Literal["hip"],
    *,
    board: str,
    pieces: int,
    estimate: Literal[False] = False,
    **options: Unpack[FindOptions],
) -> Found: ...
@overload
def find(
    game: Literal["hip"],
    *,
    board: str,
    pieces: int,
    estimate: Literal[True],
    **options: Unpack[FindOptions],
) -> Estimate: ...
def find(
    game: Literal["hip"],
    *,
    board: str,
    pieces: int,
    estimate: bool = False,
    **options: Unpack[FindOptions],
) -> Found | Estimate:
    """Finds the positions that are square-free, or have so many solutions."""
    given = {"board": board, "pieces": pieces, "estimate": estimate, **options}
    document = ask("find", given, game)
    return read(Estimate, document) if estimate else read(Found, document)


@overload
def generate(
    game: DailyGame,
    *,
    estimate: Literal[False] = False,
    **options: Unpack[GenerateOptions],
) -> PuzzleSet: ...
@overload
def generate(
    game: DailyGame,
    *,
    estimate: Literal[True],
    **options: Unpack[GenerateOptions],
) -> Estimate: ...
def generate(
    game: DailyGame,
    *,
    estimate: bool = False,
    **options: Unpack[GenerateOptions],
) -> PuzzleSet | Estimate:
    """Makes puzzles of one grade, all different, each with a winning line."""
    document = ask("generate", {"estimate": estimate, **options}, game)
    return read(Estimate, document) if estimate else read(PuzzleSet, document)


def equation(
    text_or_coins: str | Iterable[int | str] = (), *, list: bool = False, rules: Rules | None = None
) -> Equation:
    """Judges a Mathrix equation such as "5-4=1", or finds the simplest one for some coins.

    With `list`, it gives every string that makes no equation.
    """
    if isinstance(text_or_coins, str):
        text = text_or_coins
    else:
        coins = [str(coin) for coin in text_or_coins]
        # Written out, 12 would be read as two coins.
        if not all(len(coin) == 1 or coin.isalpha() for coin in coins):
            raise InputError(f"coins are 0 to 5, so these cannot be {', '.join(coins)}")
        text = " ".join(coins)
    return read(Equation, ask("equation", {"rules": rules, "list": list}, *filter(None, [text])))
