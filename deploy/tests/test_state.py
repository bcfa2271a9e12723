"""The folder that lets the same command resume."""

import pytest

from hiptrix.dask.errors import LaunchError
from hiptrix.dask.state import State

COUNT = ["count", "hip"]


@pytest.fixture(autouse=True)
def state_home(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))


def test_a_command_runs_once_at_a_time_on_a_store():
    with State("store", COUNT) as state, State("other", COUNT), State("store", ["count", "peg"]):
        state.ledger_folder.mkdir()
        with pytest.raises(LaunchError, match="the same command is running"):
            State("store", COUNT)
        assert state.ledger_folder.exists()


def test_generate_keeps_its_random_seed_until_the_job_ends():
    with State("store", ["generate", "hip"]) as first:
        first.ledger_folder.mkdir()
        first.is_worth_keeping = True
    with State("store", ["generate", "hip"]) as resumed:
        assert resumed.command == first.command
        resumed.is_worth_keeping = False
    with State("store", ["generate", "hip"]) as new:
        assert new.command != first.command


@pytest.mark.parametrize("seed", [["--seed", "1"], ["--seed=1"]])
def test_a_given_seed_is_left_alone(seed):
    with State("store", ["generate", "hip", *seed]) as state:
        assert state.command == ["generate", "hip", *seed]


def test_a_home_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "hiptrix").touch()
    with pytest.raises(LaunchError, match="set XDG_STATE_HOME"):
        State("store", COUNT)
