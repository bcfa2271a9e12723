"""Starts the launcher, and looks at its run from outside."""

import json
import shlex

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
    """Calls the coordinator as `worker` does, and gives the job's id."""
    access = {name: value for name, value in worker.environ().items() if "HIPTRIX" in name}

    def job_midway():
        jobs = json.loads(sandbox.output([HIPTRIX, "job", "list", "--json"], access))["jobs"]
        if not jobs:
            return None
        job = str(jobs[0]["id"])
        status = sandbox.output([HIPTRIX, "job", "status", job, "--json"], access)
        return len(json.loads(status)["stages"]) >= 5 and job

    return eventually("the job is midway", job_midway)


def cut_off_hiptrix(sandbox, while_exists):
    """Gives a program that, while a file exists, calls a port where nothing listens."""
    program = sandbox.directory / "cut-off"
    program.write_text(f"""#!/bin/sh
[ -e {shlex.quote(str(while_exists))} ] && export HIPTRIX_COORDINATOR=https://127.0.0.1:1
exec {shlex.quote(HIPTRIX)} "$@"
""")
    program.chmod(0o755)
    return program


def ledgers(sandbox):
    return list(sandbox.directory.glob(".local/state/hiptrix/*"))


def leftovers(sandbox):
    processes = sandbox.processes(HIPTRIX) + sandbox.processes("hiptrix-guard")
    return processes + list(sandbox.temporary.glob("hiptrix-dask-*"))
