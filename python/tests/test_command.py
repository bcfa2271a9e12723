"""What a user does with the command, wherever this runs: on Linux, macOS, Windows or Wine."""

import json
import os
import subprocess
from urllib.request import ProxyHandler, build_opener

import pytest

from program import IS_UNDER_WINE, MEDIUM, MEDIUM_SOLUTIONS, Program, eventually, kill, workers_in

COUNT = f"count hip {MEDIUM}"
STANDARD_SOLUTIONS = "316244626688"

http = build_opener(ProxyHandler({}))


@pytest.fixture
def program(tmp_path):
    with Program(tmp_path) as program:
        yield program


def is_private(path):
    if os.name != "nt":
        # Wine shows the rights of its one user as those of the owner and of the group.
        return path.stat().st_mode & (0o007 if IS_UNDER_WINE else 0o077) == 0
    entries = subprocess.check_output(["icacls", path], text=True)
    return entries.count(":(") == 1 and "(I)" not in entries


@pytest.mark.full_size
def test_the_standard_start_is_counted(program):
    assert program.json("count hip")["solutions"] == STANDARD_SOLUTIONS


@pytest.mark.parametrize("place", ["--memory 32MiB", "--workers 2", "--store store"])
def test_a_count_goes_through_files(program, place):
    assert program.json(f"{COUNT} {place}")["solutions"] == str(MEDIUM_SOLUTIONS)
    assert not workers_in(program.folder)
    assert not list(program.temporary.iterdir())


@pytest.mark.full_size
@pytest.mark.parametrize("place", ["", "--workers 2"])
def test_a_killed_count_resumes(program, place):
    count = f"count hip --store store {place}"
    killed = program.start(count)
    eventually(lambda: list(program.folder.glob("store/s8t*")))
    kill(killed)
    eventually(lambda: not workers_in(program.folder))
    out, err = program.run(f"{count} --json")
    assert "resuming" in err
    assert json.loads(out)["solutions"] == STANDARD_SOLUTIONS
    assert is_private(program.folder / "store")


@pytest.mark.full_size
def test_workers_end_with_their_parent_and_leave_nothing(program):
    parent = program.start("count peg french --no-estimate --workers 2")
    eventually(lambda: list(program.temporary.glob("*/s12t*")))
    assert workers_in(program.folder)
    kill(parent)
    eventually(lambda: not workers_in(program.folder))
    assert not list(program.temporary.iterdir())


@pytest.mark.full_size
def test_a_killed_worker_is_replaced(program):
    count = program.start("count hip --workers 1 --store store --json")
    eventually(lambda: list(program.folder.glob("store/s7t*")))
    workers_in(program.folder)[-1].kill()
    assert json.loads(count.communicate()[0])["solutions"] == STANDARD_SOLUTIONS


def test_a_coordinator_makes_a_token_that_its_user_finds(tmp_path):
    # Under Wine, a path that begins with a slash needs a drive to be absolute.
    home = ("Z:" if IS_UNDER_WINE else "") + str(tmp_path / "home")
    with Program(tmp_path, {"XDG_STATE_HOME": home}) as program:
        url = program.serve("coordinator --state state")
        program.start(f"worker --coordinator {url}")
        assert program.json(f"{COUNT} --coordinator {url}")["solutions"] == str(MEDIUM_SOLUTIONS)
        assert is_private(tmp_path / "state/hiptrix-token")
        assert list(tmp_path.glob("home/hiptrix/tokens/*"))


def test_the_other_questions_are_answered(program):
    assert program.json("census hip --board 4x4 --out 4x4.table")["positions"] == "8523"
    assert program.json("solve hip x.x./xxx./x..x/...x --table 4x4.table")["searched"] == "0"
    assert program.json("find hip --board 4x4 --pieces 8 --solutions 1")["matches"] == "23"
    assert program.json("equation 5 4 1")["equation"] == "5-4=1"
    puzzles, _ = program.run("generate mathrix --grade easy --board 3x4 --count 2 --seed 1 --csv")
    (program.folder / "puzzles.csv").write_text(puzzles, encoding="utf-8", newline="\r\n")
    assert program.run("grade mathrix --batch puzzles.csv --csv")[0].count(",easy,") == 2


def test_a_file_is_not_written_over_by_its_name_in_other_case(program):
    program.run("publish --days 1")
    refused = program.start("export --out week.pdf --key WEEK.PDF")
    assert "named twice" in refused.communicate()[1]


def test_puzzles_are_published_printed_exported_and_served(program):
    folder = program.folder
    program.run("publish --days 2")
    [archive] = folder.glob("*.sqlite*")
    assert is_private(archive)
    for _ in range(2):
        program.run("export --out week.pdf")
        program.run("export --site site")
    assert (folder / "week.pdf").read_bytes().startswith(b"%PDF")
    assert "Hiptrix" in (folder / "site/index.html").read_text(encoding="utf-8")
    assert not is_private(folder / "site/index.html")

    url = program.serve("serve")
    assert b"<title>" in http.open(url).read()
    assert "position" in json.load(http.open(f"{url}/api/v1/daily/mathrix"))
