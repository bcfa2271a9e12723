"""Compares the installed Python package with the plain command, $HIPTRIX, and weighs a wheel.

Usage: HIPTRIX=target/release/hiptrix python benches/python.py WHEEL
"""

import os
import random
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import hiptrix


def best_seconds(rounds: int, *ways: Callable[[], object]) -> list[float]:
    """The ways run in turn, as the machine's speed drifts."""

    def seconds(way: Callable[[], object]) -> float:
        began = time.perf_counter()
        way()
        return time.perf_counter() - began

    times = [[seconds(way) for way in ways] for _ in range(rounds)]
    return [min(of_one_way) for of_one_way in zip(*times, strict=True)]


def report(what: str, figure: float, unit: str, most: float) -> None:
    verdict = "met" if figure <= most else "MISSED"
    print(f"{what:<64} {figure:>7.2f} {unit:<2} target ≤ {most}: {verdict}")


def command(line: str, text: str = "") -> str:
    words = [os.environ["HIPTRIX"], *line.split(), "--json"]
    return subprocess.run(words, input=text, capture_output=True, text=True).stdout


def compare_counts() -> None:
    def plainly() -> None:
        assert '"316244626688"' in command("count hip")

    def in_python() -> None:
        assert hiptrix.Puzzle("hip").count().solutions == 316_244_626_688

    plain, ours = best_seconds(7, plainly, in_python)
    report(f"count hip: {ours:.2f} s, over the command's {plain:.2f} s", ours / plain, "x", 1.05)


def compare_gradings() -> None:
    dice = random.Random(1)
    boards = ("".join(dice.sample("x" * 8 + "." * 17, 25)) for _ in range(10_000))
    positions = ["/".join(cells[at : at + 5] for at in range(0, 25, 5)) for cells in boards]

    def plainly() -> None:
        assert command("grade hip --batch -", "\n".join(positions)).count('"grade"') == 10_000

    def in_python() -> None:
        assert len(hiptrix.grade_many("hip", positions)) == 10_000

    plain, ours = best_seconds(3, plainly, in_python)
    report(f"10,000 grades: {ours:.2f} s, over the batch's {plain:.2f} s", ours / plain, "x", 1.1)


def time_the_import() -> None:
    code = "import time; t = time.perf_counter(); import hiptrix; print(time.perf_counter() - t)"
    seconds = min(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(9))
    report("import hiptrix", 1000 * seconds, "ms", 100)


if __name__ == "__main__":
    report("the wheel", Path(sys.argv[1]).stat().st_size / 1e6, "MB", 15)
    time_the_import()
    compare_counts()
    compare_gradings()
