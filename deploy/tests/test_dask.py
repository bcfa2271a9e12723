"""The launcher on a real Dask scheduler with two workers."""

import json
import os
import shutil
import signal
from contextlib import closing

import psutil
import pytest

from hiptrix.dask.task import resource_arguments
from launched import (
    LAUNCHER,
    cut_off_hiptrix,
    hiptrix_workers,
    ledgers,
    leftovers,
    two_workers,
    wait_until_midway,
)
from support import HIPTRIX, JOB, LONG_JOB, Sandbox, eventually, free_ports, listens

LOOPBACK = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]


@pytest.fixture(scope="module")
def dask(tmp_path_factory, s3):
    """One cluster for all the tests, so each also shows that the last one left it usable."""
    with closing(Sandbox(tmp_path_factory.mktemp("dask"))) as sandbox:
        sandbox.environment |= s3.environment
        [port] = free_ports(1)
        sandbox.address = f"tcp://127.0.0.1:{port}"
        sandbox.start("scheduler", ["dask", "scheduler", f"--port={port}", *LOOPBACK])
        eventually("the scheduler listens", lambda: listens(port))
        size = ["--nthreads=1", "--memory-limit=1GiB"]
        workers = [
            sandbox.start(name, ["dask", "worker", sandbox.address, *size, *LOOPBACK])
            for name in ("first", "second")
        ]
        eventually("both join", lambda: all("Registered to" in one.err() for one in workers))
        sandbox.logs = lambda: "".join(worker.err() for worker in workers)
        yield sandbox


@pytest.fixture
def launch(dask, request):
    store = f"test/{request.node.name.replace('[', '-').replace(']', '')}"

    def launch(*arguments):
        place = ["--scheduler", dask.address, "--store", f"s3://{store}"]
        launcher = dask.start("launcher", [*LAUNCHER, *place, *arguments])
        launcher.store = store
        return launcher

    yield launch
    eventually("nothing is left behind", lambda: not leftovers(dask))
    for ledger in ledgers(dask):
        shutil.rmtree(ledger)


def test_a_killed_dask_worker_is_replaced_and_the_count_is_exact(dask, launch, s3, expected):
    launcher = launch(*JOB)
    victim, survivor = two_workers(dask)
    assert victim.cmdline()[2:] == ["--threads=1", "--memory=768MiB"]
    assert victim.environ()["HIPTRIX_COORDINATOR"].startswith("https://127.0.0.1:")
    assert dask.listening_hosts() == {"127.0.0.1"}
    token = victim.environ()["HIPTRIX_TOKEN"]
    assert not any(token in " ".join(process.cmdline()) for process in dask.processes())
    wait_until_midway(dask, victim)

    # Frozen, the survivor cannot finish the job before the replacement is seen.
    survivor.suspend()
    cluster = s3.files(launcher.store)[0].removeprefix(launcher.store).split("/")[1]
    dask_worker = victim.parent()
    dask_worker.kill()
    # What the victim leaves if it dies while trying the store.
    s3.put(f"{launcher.store}/{cluster}/probe-0123456789ab", b"probe")
    [replacement] = set(two_workers(dask, without=victim)) - {survivor}
    assert replacement.parent() not in (dask_worker, survivor.parent())
    assert victim not in hiptrix_workers(dask)
    survivor.resume()

    assert launcher.wait() == 0, launcher.err()
    assert json.loads(launcher.out()) == expected
    assert "lost the Dask worker" in launcher.err()
    assert not ledgers(dask)
    assert not s3.files(launcher.store)


def test_dask_reruns_a_killed_hiptrix_worker_and_does_not_log_the_token(dask, launch):
    launcher = launch(*LONG_JOB)
    victim, survivor = two_workers(dask)
    dask_worker, token = victim.parent(), victim.environ()["HIPTRIX_TOKEN"]
    victim.kill()
    [replacement] = set(two_workers(dask, without=victim)) - {survivor}
    assert replacement.parent() == dask_worker
    launcher.terminate()
    launcher.wait()
    assert "ChildProcessError" in dask.logs()
    assert token[:16] not in dask.logs() + launcher.err()


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_leaves_nothing_behind(dask, launch, s3, name):
    launcher = launch(*LONG_JOB)
    wait_until_midway(dask, two_workers(dask)[0])
    # To the whole group, as a terminal sends Ctrl-C.
    os.killpg(launcher.pid, signal.Signals[name])
    assert launcher.wait() == 130
    assert "Traceback" not in launcher.err()
    assert not leftovers(dask)
    assert not ledgers(dask)
    assert not s3.files(launcher.store)


def test_a_closed_terminal_leaves_the_job_to_resume(dask, launch, s3):
    # If the tests run under `nohup`, the launcher must not inherit that.
    inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    launcher = launch(*LONG_JOB)
    signal.signal(signal.SIGHUP, inherited)
    wait_until_midway(dask, two_workers(dask)[0])
    os.killpg(launcher.pid, signal.SIGHUP)
    assert launcher.wait() == 130
    assert "the same command resumes" in launcher.err()
    assert s3.files(launcher.store)
    [state] = ledgers(dask)
    assert state.stat().st_mode & 0o077 == 0


def test_publish_runs_on_the_workers_and_leaves_nothing(dask, launch, s3):
    publish = ["publish", "--days=1", "--pattern=easy", "--json"]
    launcher = launch(*publish)
    assert launcher.wait() == 0, launcher.err()
    assert len(json.loads(launcher.out())["puzzles"]) == 2
    assert not ledgers(dask)
    assert not s3.files(launcher.store)
    # It would have made the puzzles itself, had it not been told of the coordinator.
    assert launch("--worker-hiptrix=missing", *publish, "--archive=other.sqlite").wait() == 2


@pytest.mark.full_size
def test_the_same_command_resumes_after_kill_9_and_cleans_up(dask, launch, s3, expected):
    killed = launch(*JOB)
    workers = two_workers(dask)
    # Frozen, the launcher cannot clean up, however soon the job ends.
    killed.send_signal(signal.SIGSTOP)
    job = wait_until_midway(dask, workers[0])
    os.killpg(killed.pid, signal.SIGKILL)
    eventually("no process is left", lambda: not leftovers(dask))

    launcher = launch(*JOB)
    assert launcher.wait() == 0, launcher.err()
    assert f"attached to job {job}" in launcher.err()
    assert json.loads(launcher.out()) == expected
    assert not s3.files(launcher.store)
    assert not ledgers(dask)


def test_workers_that_cannot_reach_the_coordinator_end_the_run_with_the_cause(dask, launch):
    program = cut_off_hiptrix(dask, while_exists=dask.directory)
    launcher = launch(f"--worker-hiptrix={program}", "--connect-timeout=1", *JOB)
    assert launcher.wait() == 3
    assert launcher.err().count("is cut off: cannot reach the coordinator") == 2
    assert "Connection refused" in launcher.err()
    assert "error: no worker can reach the coordinator at https://127.0.0.1:" in launcher.err()
    assert not ledgers(dask), "there is no work to keep"


@pytest.mark.full_size
def test_workers_that_are_cut_off_midway_leave_the_job_to_resume(dask, launch, s3):
    outage = dask.directory / "outage"
    program = cut_off_hiptrix(dask, while_exists=outage)
    launcher = launch(f"--worker-hiptrix={program}", "--connect-timeout=1", *LONG_JOB)
    job = wait_until_midway(dask, two_workers(dask)[0])
    outage.touch()
    assert launcher.wait() == 3
    assert "the same command resumes" in launcher.err()
    assert s3.files(launcher.store)

    launcher = launch(*LONG_JOB)
    eventually("it resumes", lambda: f"attached to job {job}" in launcher.err())
    launcher.terminate()
    assert launcher.wait() == 130
    assert not s3.files(launcher.store)
    assert not ledgers(dask)


def test_a_dead_coordinator_ends_the_run(dask, launch):
    launcher = launch(*LONG_JOB)
    two_workers(dask)
    [coordinator] = dask.processes(HIPTRIX, "coordinator")
    assert coordinator.parent() == psutil.Process(launcher.pid)
    coordinator.kill()
    assert launcher.wait() == 3
    assert "the coordinator stopped" in launcher.err()
    assert "the same command resumes" in launcher.err()


def test_a_lost_scheduler_ends_the_run(sandbox):
    [port] = free_ports(1)
    scheduler = sandbox.start("scheduler", ["dask", "scheduler", f"--port={port}", *LOOPBACK])
    eventually("the scheduler listens", lambda: listens(port))
    command = [*LAUNCHER, f"--scheduler=tcp://127.0.0.1:{port}", "--store=store", *JOB]
    impatient = {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "3s"}
    launcher = sandbox.start("launcher", command, impatient)
    eventually("it waits", lambda: "waiting for Dask workers" in launcher.err())
    scheduler.kill()
    assert launcher.wait() == 3
    assert "error: lost the Dask scheduler" in launcher.err()
    assert not leftovers(sandbox)


def test_workers_that_keep_failing_end_the_run_with_their_words(dask, launch):
    failing = dask.directory / "failing"
    failing.write_text("#!/bin/sh\n[ $1 = job ] && exit\necho 'error: no store here' >&2; exit 3\n")
    failing.chmod(0o755)
    launcher = launch(f"--worker-hiptrix={failing}", *JOB)
    assert launcher.wait() == 3
    assert launcher.err().count("no store here") == 2


def test_hiptrix_s_own_error_is_passed_on(dask, launch):
    command = ["count", "peg", "x?x"]
    launcher, direct = launch(*command), dask.run([HIPTRIX, *command])
    assert launcher.wait() == direct.returncode == 2
    assert direct.stderr in launcher.err()


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--worker-hiptrix=missing", "no Dask worker can run Hiptrix"),
        ("--lease=0", "a number of seconds"),
        ("--store=ftp://x", "ftp://x"),
    ],
    ids=["program", "lease", "store"],
)
def test_a_run_that_cannot_work_ends_with_the_cause(dask, launch, option, message):
    launcher = launch(option, *JOB)
    assert launcher.wait() == 2
    assert message in launcher.err()
    assert not ledgers(dask)


@pytest.mark.parametrize(
    ("limit", "memory"),
    [(None, []), (256 << 20, ["--memory=128MiB"]), (10 << 30, ["--memory=9216MiB"])],
)
def test_some_memory_is_left_for_dask(limit, memory):
    assert resource_arguments(4, limit) == ["--threads=4", *memory]


def test_one_install_is_all_that_the_launcher_and_the_workers_need(dask, expected):
    place = ["--scheduler", dask.address, "--store", dask.directory / "own-store"]
    launcher = [shutil.which("hiptrix-dask"), *place, *JOB]
    assert json.loads(dask.output(launcher, {"PATH": os.defpath})) == expected
