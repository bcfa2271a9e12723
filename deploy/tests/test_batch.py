"""Slurm and PBS, without their daemons: the job scripts, and a run in which a shell plays Slurm."""

import json
import os
import signal
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from hiptrix.dask.arrivals import Arrivals
from hiptrix.dask.errors import LaunchError
from launched import LAUNCHER, hiptrix_workers, two_workers
from support import JOB, eventually

BATCH = [*LAUNCHER, "--host=127.0.0.1", "--store=store"]
SIZE = ["--cores=16", "--memory=32GiB", "--walltime=02:00:00", "--account=puzzles"]

# A job's id is its process group.
SBATCH = """
script=$(mktemp "$HOME/job-XXXXXX")
cp "$1" "$script"
setsid bash "$script" >"$script.log" 2>&1 &
echo "Submitted batch job $!"
"""
SCANCEL = 'kill -s TERM -- "-$1"'
# Its one job, 7, is sent to a port where nothing listens, and has ended when this returns.
ASTRAY_SBATCH = """
sed -E 's|(tls://127.0.0.1):[0-9]+|\\1:1|' "$1" | bash >slurm-7.out 2>&1
echo "Submitted batch job 7"
"""


def install(sandbox, **scripts):
    folder = sandbox.directory / "bin"
    folder.mkdir()
    for name, script in scripts.items():
        (folder / name).write_text(f"#!/bin/bash\n{script}\n")
        (folder / name).chmod(0o755)
    sandbox.environment["PATH"] = f"{folder}:{sandbox.environment['PATH']}"


@pytest.mark.parametrize(
    ("system", "prefix", "directives"),
    [
        ("--slurm", "#SBATCH", "-p long|-A puzzles|--cpus-per-task=16|--mem=32G|-t 02:00:00"),
        ("--pbs", "#PBS", "-q long|-A puzzles|-l select=1:ncpus=16:mem=32GB|-l walltime=02:00:00"),
    ],
    ids=["slurm", "pbs"],
)
def test_the_job_script_asks_for_one_worker_with_all_the_cores(sandbox, system, prefix, directives):
    script = sandbox.output([*BATCH, system, "long", *SIZE, "--print-job-script"])
    lines = script.strip().splitlines()
    assert {f"{prefix} {directive}" for directive in directives.split("|")} <= set(lines)
    assert "-m distributed.cli.dask_worker tls://127.0.0.1:" in lines[-1]
    assert "--nthreads 16 --memory-limit 32.00GiB" in lines[-1]
    assert "--tls-key" in lines[-1]
    assert "--nworkers" not in script
    sandbox.output(["bash", "-n", "-c", script])


@pytest.mark.full_size
def test_a_job_that_reaches_its_wall_time_is_submitted_again(sandbox, expected):
    install(sandbox, sbatch=SBATCH, scancel=SCANCEL)
    queue = ["--slurm=long", "--jobs=2", "--cores=1", "--memory=1GiB"]
    settings = {
        "DASK_DISTRIBUTED__DEPLOY__LOST_WORKER_TIMEOUT": "1s",
        "DASK_JOBQUEUE__SLURM__WORKER_EXTRA_ARGS": '["--host=127.0.0.1"]',
    }
    launcher = sandbox.start("launcher", [*BATCH, *queue, *JOB], settings)

    # The first to start is frozen, so that it cannot finish the job alone.
    survivor = eventually("a worker runs", lambda: hiptrix_workers(sandbox))[0]
    survivor.suspend()
    [victim] = set(two_workers(sandbox)) - {survivor}
    assert sandbox.listening_hosts() == {"127.0.0.1"}
    token = victim.environ()["HIPTRIX_TOKEN"]
    assert "HIPTRIX_TOKEN" not in victim.parent().environ()
    os.killpg(os.getpgid(victim.ppid()), signal.SIGTERM)
    two_workers(sandbox, without=victim)
    survivor.resume()

    assert launcher.wait() == 0, launcher.err()
    assert json.loads(launcher.out()) == expected
    scripts = [path.read_text() for path in sandbox.directory.glob("job-??????")]
    assert len(scripts) == 3
    assert not any(token in script for script in scripts)
    eventually("every job has ended", lambda: not sandbox.processes())
    assert not list(sandbox.directory.glob(".dask-jobqueue*"))


def test_jobs_that_cannot_reach_the_launcher_end_the_run_with_their_log(sandbox):
    install(sandbox, sbatch=ASTRAY_SBATCH, squeue="true", scancel="true")
    queue = ["--slurm=long", "--cores=1", "--memory=1GiB", "--connect-timeout=1"]
    settings = {
        "DASK_JOBQUEUE__SLURM__DEATH_TIMEOUT": "1",
        "DASK_JOBQUEUE__SLURM__WORKER_EXTRA_ARGS": '["--host=127.0.0.1"]',
    }
    ran = sandbox.run([*BATCH, *queue, *JOB], settings)
    assert ran.returncode == 3
    assert "the batch job 7 ended before it reached this machine; slurm-7.out" in ran.stderr
    assert (sandbox.directory / "slurm-7.out").read_text().splitlines()[-1] in ran.stderr
    assert "error: every batch job ended" in ran.stderr


@pytest.mark.parametrize(
    ("listing", "connected", "gives_up"),
    [
        ("echo 7.server", set(), False),
        ("exit 1", set(), False),
        ("true", {"7"}, False),
        ("echo 77.server", set(), True),
    ],
    ids=["waiting", "queue-down", "wall-time", "ended"],
)
def test_only_a_job_that_ends_unseen_is_given_up(
    sandbox, monkeypatch, listing, connected, gives_up
):
    install(sandbox, qselect=f"test -e $0.asked || {{ touch $0.asked; exec echo 7; }}; {listing}")
    monkeypatch.setenv("PATH", sandbox.environment["PATH"])
    options = SimpleNamespace(slurm=None, check_interval=0, connect_timeout=0)
    arrivals = Arrivals(options, str(sandbox.directory))
    arrivals.tend({"7"}, connected)
    with pytest.raises(LaunchError) if gives_up else nullcontext():
        arrivals.tend({"7"}, set())


def test_a_refused_submission_ends_the_run(sandbox):
    install(sandbox, sbatch="echo invalid partition >&2; exit 1", scancel=SCANCEL)
    ran = sandbox.run([*BATCH, "--slurm=none", *SIZE, *JOB])
    assert ran.returncode == 3
    assert "cannot submit a job" in ran.stderr
    assert "invalid partition" in ran.stderr
    assert "Traceback" not in ran.stderr
