"""Exact answers about Hip Solitaire, The Mathrix and peg solitaire.

A `Puzzle` counts, solves, grades and plays. The functions ask about many positions at once.
Keywords have the names of the command's options, and attributes those of its JSON fields.

>>> Puzzle("hip", "x.x./xxx./x..x/...x").count().solutions
128
"""

import sys
from pathlib import Path

from . import _native
from ._batches import count_many, grade_many, solve_many
from ._native import InputError, RunError
from ._options import Game, Grade, Rules
from ._progress import Progress
from ._puzzle import Puzzle
from ._questions import census, equation, find, generate
from ._results import (
    BestResult,
    Count,
    Ending,
    Equation,
    Estimate,
    Facts,
    FinishingCells,
    FirstMove,
    Found,
    FoundPosition,
    GeneratedPuzzle,
    GoodPair,
    Grading,
    Hint,
    HipCensus,
    HipLayer,
    Layer,
    Length,
    MathrixCensus,
    PuzzleSet,
    Solution,
    SolutionCount,
    Verdict,
)
from ._table import Table

__all__ = [
    "BestResult",
    "Count",
    "Ending",
    "Equation",
    "Estimate",
    "Facts",
    "FinishingCells",
    "FirstMove",
    "Found",
    "FoundPosition",
    "Game",
    "GeneratedPuzzle",
    "GoodPair",
    "Grade",
    "Grading",
    "Hint",
    "HipCensus",
    "HipLayer",
    "InputError",
    "Layer",
    "Length",
    "MathrixCensus",
    "Progress",
    "Puzzle",
    "PuzzleSet",
    "Rules",
    "RunError",
    "Solution",
    "SolutionCount",
    "Table",
    "Verdict",
    "census",
    "count_many",
    "equation",
    "find",
    "generate",
    "grade_many",
    "solve_many",
]
__version__ = _native.VERSION

# A worker must run this very package, wherever it was found.
_WORKER = f"import sys; sys.path.insert(0, {str(Path(__file__).absolute().parents[1])!r})"
_native.set_own_command(
    sys.executable, ["-P", "-c", f"{_WORKER}; from hiptrix.__main__ import main; main()"]
)
