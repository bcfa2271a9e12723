"""Counts on real Slurm, each with a batch job that is cancelled midway."""

import json
import secrets
import shlex

import pytest

from launched import LAUNCHER, hiptrix_workers, two_workers, wait_until_midway
from slurm import PARTITION, Slurm
from support import HIPTRIX, eventually, free_ports, listens

pytestmark = pytest.mark.real_system

# It takes some seconds, so a job is cancelled long before its end.
JOB = ["count", "peg", "english", "--finish", "d4", "--winning", "--json"]
SOLUTIONS = "40861647040079968"


def cancel_one_midway(sandbox, slurm):
    """Gives the id of the cancelled batch job, once another has taken its place."""
    victim, survivor = two_workers(sandbox)
    wait_until_midway(sandbox, survivor)
    # The survivor is frozen, so that it cannot finish the count alone.
    survivor.suspend()
    cancelled = slurm.cancel_the_job_of(victim)
    two_workers(sandbox, without=victim)
    survivor.resume()
    return cancelled


def test_the_launcher_replaces_a_cancelled_job(sandbox):
    slurm = Slurm(sandbox)
    queue = [f"--slurm={PARTITION}", "--jobs=2", "--cores=1", "--memory=1GiB"]
    settings = {
        "DASK_DISTRIBUTED__DEPLOY__LOST_WORKER_TIMEOUT": "1s",
        "DASK_JOBQUEUE__SLURM__WORKER_EXTRA_ARGS": '["--host=127.0.0.1"]',
    }
    command = [*LAUNCHER, "--host=127.0.0.1", "--store=store", *queue, *JOB]
    launcher = sandbox.start("launcher", command, settings)
    cancelled = cancel_one_midway(sandbox, slurm)

    assert launcher.wait() == 0, launcher.err()
    assert json.loads(launcher.out())["solutions"] == SOLUTIONS
    eventually("the queue is empty", lambda: not slurm.jobs("pending,running,completing"))
    assert cancelled in slurm.jobs("cancelled")
    assert len(slurm.jobs("all")) == 3
    assert not hiptrix_workers(sandbox)


def test_plain_batch_jobs_count_and_then_free_their_allocation(sandbox):
    slurm = Slurm(sandbox)
    [port] = free_ports(1)
    sandbox.environment["HIPTRIX_TOKEN"] = secrets.token_hex(16)
    listen = f"--listen=127.0.0.1:{port}"
    sandbox.start("coordinator", [HIPTRIX, "coordinator", "--state=state", "--lease=3", listen])
    eventually("the coordinator listens", lambda: listens(port))
    sandbox.environment["HIPTRIX_COORDINATOR"] = f"http://127.0.0.1:{port}"
    worker = shlex.join([HIPTRIX, "worker", "--threads=1", "--memory=1GiB", "--exit-when-idle=10"])
    # The node has room for two of these, so the third waits for the one that is cancelled.
    for _ in range(3):
        sandbox.output(["sbatch", "--cpus-per-task=2", "--wrap", worker])
    two_workers(sandbox)
    client = sandbox.start("client", [HIPTRIX, *JOB])
    cancelled = cancel_one_midway(sandbox, slurm)

    assert client.wait() == 0, client.err()
    assert json.loads(client.out())["solutions"] == SOLUTIONS
    eventually("the idle workers have left", lambda: len(slurm.jobs("completed")) == 2)
    assert slurm.jobs("cancelled") == [cancelled]
