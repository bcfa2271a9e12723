"""One puzzle: its answers are the command's, as Python's own types."""

import os
import pickle
import random
import re
import shlex
import subprocess
from dataclasses import asdict
from xml.etree import ElementTree

import numpy
import pytest

import hiptrix
from hiptrix import Puzzle, _options
from program import COMMAND, command_json

SMALL = "x.x./xxx./x..x/...x"
DEAL = "1122/3104"
PEG = "xxx/xxx/xxx/.xx"


def as_json(value):
    """Writes a result as the command would, but with every number as a string."""
    if isinstance(value, dict):
        return {name: as_json(item) for name, item in value.items() if item is not None}
    if isinstance(value, list):
        return [as_json(item) for item in value]
    return str(value)


@pytest.mark.parametrize(
    ("ask", "line"),
    [
        (
            lambda: Puzzle("hip", SMALL).count(
                winning=True, by_move=True, by_length=True, endings=True
            ),
            f"count hip {SMALL} --winning --by-move --by-length --endings",
        ),
        (
            lambda: Puzzle("mathrix").count(solutions_only=True),
            "count mathrix --rules classic --solutions-only",
        ),
        (lambda: Puzzle("hip").count(estimate=True, threads=1), "count hip --estimate --threads 1"),
        (
            lambda: Puzzle("hip", SMALL).solve(all=True, limit=3),
            f"solve hip {SMALL} --all --limit 3",
        ),
        (lambda: Puzzle("mathrix").solve(), "solve mathrix"),
        (lambda: Puzzle("hip", "xx/xx").solve(), "solve hip xx/xx"),
        (lambda: Puzzle("mathrix", DEAL).grade(), "grade mathrix 1122/3104 --rules classic"),
        (
            lambda: hiptrix.census("hip", board="4x4", max_pieces=6),
            "census hip --board 4x4 --max-pieces 6",
        ),
        (
            lambda: hiptrix.census("mathrix", board="3x4", sample=500, seed=1),
            "census mathrix --board 3x4 --sample 500 --seed 1",
        ),
        (
            lambda: hiptrix.find("hip", board="4x4", pieces=8, solutions=1),
            "find hip --board 4x4 --pieces 8 --solutions 1",
        ),
        (
            lambda: hiptrix.generate("mathrix", grade="easy", board="3x4", count=2, seed=1),
            "generate mathrix --grade easy --board 3x4 --count 2 --seed 1",
        ),
        (
            lambda: Puzzle("mathrix", DEAL).count(chance=True, by_move=True, house_rules=["- 2 2"]),
            f"count mathrix {DEAL} --rules classic --chance --by-move --house-rules -22",
        ),
        (
            lambda: hiptrix.census("mathrix", board="2x3", house_rules="+ 2 5\n+ 3 5"),
            "census mathrix --board 2x3 --house-rules +25,+35",
        ),
        (
            lambda: hiptrix.find(
                "hip", board="4x4", pieces=7, symmetric=True, solutions=range(2, 6), list=True
            ),
            "find hip --board 4x4 --pieces 7 --symmetric --solutions 2..5 --list",
        ),
        (lambda: hiptrix.equation(list=True), "equation --list"),
        (lambda: hiptrix.equation([5, 4, 1]), "equation 5 4 1"),
        (lambda: hiptrix.equation("-5=4", rules="open"), "equation --rules open -- -5=4"),
    ],
)
def test_a_result_has_every_field_of_the_command(ask, line):
    assert as_json(asdict(ask())) == as_json(command_json(line))


def test_counts_are_exact_integers():
    count = Puzzle("hip", SMALL).count(winning=True)
    assert (count.solutions, count.winning, count.layers[0].moves) == (128, 81, 10)
    english = Puzzle("peg", "english", finish="d4").count(solutions_only=True)
    assert (english.solutions, english.finish) == (40_861_647_040_079_968, "d4")


@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle("hip", SMALL),
        Puzzle("hip", SMALL, goal=4),
        Puzzle("mathrix", DEAL, finish="b1"),
        Puzzle("peg", PEG, marked="c3"),
    ],
    ids=repr,
)
def test_playing_every_move_finds_the_counted_solutions(puzzle):
    def solutions(now):
        return now.solved + sum(solutions(now.play(move)) for move in now.moves())

    assert solutions(puzzle) == puzzle.count().solutions > 0


def test_any_listed_move_can_be_played_to_the_end():
    dice = random.Random(1)
    for start in (Puzzle("hip"), Puzzle("mathrix", finish="c2"), Puzzle("peg", marked="d6")):
        for _ in range(10):
            puzzle, line = start, []
            while moves := puzzle.moves():
                line.append(dice.choice(moves))
                puzzle = puzzle.play(line[-1])
            assert start.check(line).position == puzzle.position != start.position


def test_hints_lead_to_a_win():
    puzzle = Puzzle("hip", SMALL)
    assert puzzle.hint("winnable") == hiptrix.Hint(winnable=True)
    assert puzzle.check(puzzle.hint("solution").line).solved
    while not puzzle.solved:
        puzzle = puzzle.play(puzzle.hint().move)


def test_a_puzzle_is_a_value():
    puzzle = Puzzle("mathrix", "224\n103", rules="powers")
    assert {puzzle, Puzzle("mathrix", puzzle.id), pickle.loads(pickle.dumps(puzzle))} == {puzzle}
    assert repr(puzzle) == "Puzzle('mathrix', '224/103', rules='powers')"
    assert puzzle.play(puzzle.moves()[0]) != puzzle
    assert puzzle.position == "224/103"


@pytest.mark.parametrize(
    "make",
    [
        lambda: Puzzle("peg"),
        lambda: Puzzle("hip", SMALL).count(),
        lambda: Puzzle("mathrix", DEAL, finish="b1").solve(),
        lambda: hiptrix.census("hip", board="3x3"),
        lambda: hiptrix.census("mathrix", board="2x3"),
        lambda: hiptrix.generate("hip", grade="easy", seed=1).puzzles[0],
    ],
)
def test_results_draw_themselves(make):
    assert len(list(ElementTree.fromstring(make()._repr_svg_()).iter())) > 30


@pytest.mark.parametrize(
    ("ask", "line"),
    [
        (lambda: Puzzle("hip", "x.q/xxx"), "count hip x.q/xxx"),
        (lambda: Puzzle("chess"), "count chess"),
        (lambda: Puzzle("hip", finish="a1"), "count hip --finish a1"),
        (lambda: Puzzle("hip").count(threads=0), "count hip --threads 0"),
        (lambda: Puzzle("hip").count(memory=1000), "count hip --memory 1000"),
        (lambda: hiptrix.census("hip", board="9x9"), "census hip --board 9x9"),
    ],
)
def test_bad_input_has_the_message_of_the_command(ask, line):
    with pytest.raises(ValueError) as raised:
        ask()
    assert str(raised.value) == command_json(line)["error"]["message"]


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: Puzzle("hip", SMALL).play("a1-a2"), "there is no piece on a1"),
        (lambda: Puzzle("peg", "xx./", marked="b1").play("a1-c1"), "which the goal must keep"),
        (lambda: Puzzle("hip", "--help"), "--help"),
        (lambda: Puzzle("hip").count(winnning=True), "--winnning"),
        (lambda: Puzzle("hip").count(goal=4), "give goal= to Puzzle"),
        (lambda: Puzzle("hip").hint("all"), "expected one of"),
        (lambda: Puzzle("hip").count(store=float("nan")), "store= cannot be nan"),
        (lambda: Puzzle("mathrix").count(house_rules=["+ 2 5", "2 5"]), "line 2 of the house"),
        (lambda: Puzzle("hip").count(threads=[2]), "threads= cannot be"),
        (lambda: hiptrix.count_many("hip", [Puzzle("hip", goal=4)]), "a goal of its own"),
        (lambda: hiptrix.equation("1=\0"), "null character"),
        (lambda: hiptrix.equation([12, 3]), "coins are 0 to 5"),
        (lambda: hiptrix.grade_many("hip", [SMALL, "x.q/xxx"]), "position 1: "),
        (lambda: hiptrix.grade_many("hip", [SMALL, " "]), "position 1 is blank"),
    ],
)
def test_other_bad_input_names_its_cause(ask, cause):
    with pytest.raises(hiptrix.InputError, match=cause):
        ask()


def test_many_positions_have_the_answers_that_each_has_alone():
    positions = [SMALL, "x . x .\nx x x .\nx . . x\n. . . x", "xx/xx", Puzzle("hip", SMALL).id]
    puzzles = [Puzzle("hip", position, goal=4) for position in positions]
    assert hiptrix.count_many("hip", positions, goal=4) == [one.count() for one in puzzles]
    assert hiptrix.solve_many("hip", positions, goal=4) == [one.solve() for one in puzzles]
    assert hiptrix.grade_many("hip", iter(positions)) == [
        Puzzle("hip", one).grade() for one in positions
    ]
    assert hiptrix.grade_many("hip", []) == []


def test_a_batch_takes_puzzles_and_needs_no_coordinator(monkeypatch):
    [made] = hiptrix.generate("mathrix", rules="powers", board="3x4", seed=1).puzzles
    puzzle = Puzzle(made.game, made.id, finish="B1")
    alone = puzzle.count()
    monkeypatch.setenv("HIPTRIX_COORDINATOR", "http://127.0.0.1:9")
    both = [made, Puzzle(made.game, made.id)]
    assert hiptrix.count_many("mathrix", both, finish="B1") == [alone, alone]
    assert puzzle.count(coordinator="") == alone


def test_values_may_come_from_numpy_and_paths_from_home(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    puzzle = Puzzle("hip", SMALL, goal=numpy.float64(4))
    count = puzzle.count(winning=numpy.True_, memory=2e9, store="~/store")
    assert count == Puzzle("hip", SMALL, goal=4).count(winning=True)
    assert (tmp_path / "store").is_dir()


@pytest.mark.parametrize(
    ("verb", "keywords", "others"),
    [
        ("count", _options.CountOptions, "batch estimate solutions_only"),
        ("solve", _options.SolveOptions, "batch"),
        ("grade", _options.Resources, "batch"),
        ("census", _options.CensusOptions, "board estimate"),
        ("find", _options.FindOptions, "board pieces estimate"),
        ("generate", _options.GenerateOptions, "estimate lines"),
    ],
)
def test_the_typed_keywords_are_the_options_of_the_command(verb, keywords, others):
    text = subprocess.check_output([*COMMAND, verb, "--help"], encoding="utf-8")
    flags = {flag.replace("-", "_") for flag in re.findall(r"^ {6}--([a-z-]+)", text, re.M)}
    of_a_puzzle = {"file", *_options.GameOptions.__annotations__}
    expected = flags - {"json", "csv", "log_json", *others.split()} - of_a_puzzle
    assert set(keywords.__annotations__) - {"progress"} - of_a_puzzle == expected


@pytest.mark.skipif(os.name == "nt", reason="only a Unix shell closes a stream")
def test_a_closed_output_is_not_taken_for_a_file(tmp_path):
    (tmp_path / "many.txt").write_text("xx/xx\n" * 3000)
    line = f"{shlex.join(COMMAND)} count hip --batch many.txt --csv >&-"
    assert subprocess.run(line, shell=True, cwd=tmp_path).returncode == 0
