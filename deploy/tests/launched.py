"""Starts the launcher, and looks at its run from outside."""

import json

from support import HIPTRIX, eventually

LAUNCHER = ["hiptrix-dask", "--hiptrix", HIPTRIX, "--lease", "3"]


def hiptrix_workers(sandbox):
    return sandbox.processes(HIPTRIX, "worker")


def two_workers(sandbox, *, without=None):
    def found():
        workers = [worker for worker in hiptrix_workers(sandbox) if worker != without]
        return len(workers) == 2 and workers

    return eventually("two workers run", found)


def wait_until_midway(sandbox, worker):
    """Calls the coordinator as `worker` does."""
    access = {name: value for name, value in worker.environ().items() if "HIPTRIX" in name}

    def is_midway():
        jobs = json.loads(sandbox.output([HIPTRIX, "job", "list", "--json"], access))["jobs"]
        if not jobs:
            return False
        status = sandbox.output([HIPTRIX, "job", "status", str(jobs[0]["id"]), "--json"], access)
        return len(json.loads(status)["stages"]) >= 5

    eventually("the job is midway", is_midway)


def leftovers(sandbox):
    processes = sandbox.processes(HIPTRIX) + sandbox.processes("hiptrix-guard")
    return processes + list(sandbox.temporary.glob("hiptrix-dask-*"))
