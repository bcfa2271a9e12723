"""Progress, Ctrl-C, stores and clusters, from Python."""

import multiprocessing
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import hiptrix
from hiptrix import Puzzle
from program import MEDIUM, MEDIUM_SOLUTIONS, Program, eventually, workers_in

LONG = Puzzle("peg", "french")


def press_ctrl_c(_progress):
    signal.raise_signal(signal.SIGINT)


@pytest.mark.parametrize("place", [pytest.param({}, marks=pytest.mark.full_size), {"workers": 2}])
def test_ctrl_c_stops_a_count_and_its_store_resumes(place, tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    puzzle = Puzzle("hip")

    def press_midway(now):
        if now.stage.startswith("layer 1") and int(now.stage[6:8]) <= 12:
            press_ctrl_c(now)

    with pytest.raises(KeyboardInterrupt):
        puzzle.count(store=tmp_path / "store", progress=press_midway, **place)
    assert not workers_in(tmp_path)
    assert puzzle.count(store=tmp_path / "store", **place).solutions == 316_244_626_688
    assert "resuming" in caplog.text


@pytest.mark.parametrize(
    "ask",
    [
        lambda **options: LONG.count(no_estimate=True, **options),
        lambda **options: LONG.solve(budget=10**12, **options),
        lambda **options: hiptrix.census("hip", board="6x6", **options),
        lambda **options: hiptrix.generate("hip", grade="expert", count=2000, **options),
        lambda **options: hiptrix.count_many("hip", ["xx/xx", *["standard"] * 1000], **options),
    ],
)
def test_ctrl_c_stops_any_long_work(ask):
    with pytest.raises(KeyboardInterrupt):
        ask(progress=press_ctrl_c)


def test_other_threads_run_meanwhile():
    has_begun, may_end = threading.Event(), threading.Event()

    def wait_for_the_other_thread(_progress):
        has_begun.set()
        if may_end.is_set():
            raise TimeoutError

    def count():
        with pytest.raises(TimeoutError):
            LONG.count(no_estimate=True, progress=wait_for_the_other_thread)

    thread = threading.Thread(target=count)
    thread.start()
    has_begun.wait()
    assert Puzzle("hip", MEDIUM).count().solutions == MEDIUM_SOLUTIONS
    assert thread.is_alive()
    may_end.set()
    thread.join()


def test_a_coordinator_counts_and_keeps_a_job_that_is_interrupted(tmp_path):
    with Program(tmp_path, {"HIPTRIX_TOKEN": "secret"}) as program:
        url = program.serve("coordinator --state state")
        program.start(f"worker --coordinator {url} --threads 1")
        access = {"coordinator": url, "token": "secret"}
        assert Puzzle("hip", MEDIUM).count(**access).solutions == MEDIUM_SOLUTIONS
        with pytest.raises(KeyboardInterrupt):
            LONG.count(progress=press_ctrl_c, **access)
        jobs = f"job list --coordinator {url}"
        eventually(lambda: program.json(jobs)["jobs"][0]["state"] == "running")


def test_a_failure_is_no_value_error(tmp_path):
    with pytest.raises(hiptrix.RunError, match="of disk"):
        Puzzle("hip").count(store=tmp_path, disk="1MiB", no_estimate=True)


def count_in(store):
    return Puzzle("hip", MEDIUM).count(store=store).solutions


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, Python does not fork by default")
def test_a_forked_child_can_use_the_disk_after_its_parent_has(tmp_path):
    assert count_in(tmp_path / "parent") == MEDIUM_SOLUTIONS
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply(count_in, [tmp_path / "child"]) == MEDIUM_SOLUTIONS


def test_workers_find_a_package_that_is_not_installed():
    folder = str(Path(hiptrix.__file__).parents[1])
    code = f"import sys; sys.path.append({folder!r}); import hiptrix"
    code += "; print(hiptrix.Puzzle('peg', 'xx.').count(workers=1).solutions)"
    assert subprocess.check_output([sys._base_executable, "-I", "-c", code]).strip() == b"1"


def test_a_job_that_waits_says_why(tmp_path, caplog):
    with Program(tmp_path, {"HIPTRIX_TOKEN": "secret"}) as program, ThreadPoolExecutor() as pool:
        url = program.serve("coordinator --state state")
        stages = []

        def note(now):
            stages.append(now.stage)

        job = pool.submit(LONG.count, coordinator=url, token="secret", progress=note)
        eventually(lambda: stages)
        [listed] = program.json(f"job list --coordinator {url}")["jobs"]
        program.run(f"job pause {listed['id']} --coordinator {url}")
        eventually(lambda: "paused" in stages[-1])
        program.stop()
        eventually(lambda: "cannot reach the coordinator" in caplog.text)
        program.start(f"coordinator --state state --listen {url.removeprefix('http://')}")
        program.run(f"job cancel {listed['id']} --coordinator {url}")
        assert "cancelled" in str(job.exception())
