"""The long task that runs on each Dask worker."""

import asyncio
import subprocess
from dataclasses import dataclass

from distributed import Worker, get_worker
from distributed.core import Status

from .access import Access
from .contact import Contact
from .errors import BAD_INPUT
from .program import own_program
from .tether import GRACE_SECONDS, Tether

POLL_SECONDS = 0.2
PYTHON_BYTES = 256 << 20
LOG_TAIL_BYTES = 2000


@dataclass(frozen=True)
class Refusal:
    """The worker cannot run here, and another in its place would meet the same."""

    reason: str
    exit_code: int


def resource_arguments(threads: int, memory_limit: int | None) -> list[str]:
    if not memory_limit:
        return [f"--threads={threads}"]
    # A batch system counts Dask's own processes against the same limit.
    reserve = min(max(PYTHON_BYTES, memory_limit // 10), memory_limit // 2)
    return [f"--threads={threads}", f"--memory={(memory_limit - reserve) >> 20}MiB"]


def is_wanted(worker: Worker, key: str) -> bool:
    """Dask cannot interrupt a task. It marks it cancelled, also when its client vanishes."""
    task = worker.state.tasks.get(key)
    is_closing = worker.status in (Status.closing, Status.closed, Status.failed)
    return task is not None and task.state != "cancelled" and not is_closing


async def until_ended(keys: set[str], dask_worker: Worker) -> None:
    """For `Client.run`: a cancelled task is forgotten only once its thread has returned."""
    async with asyncio.timeout(GRACE_SECONDS + 5):
        while keys & dask_worker.state.tasks.keys():
            await asyncio.sleep(POLL_SECONDS)


def run_worker(
    hiptrix: str | None, access: Access, topic: str, check_interval: float
) -> Refusal | None:
    """Raises if the worker is killed or its store fails, so that Dask runs the task again.

    Dask's events on `topic` tell the launcher whether this machine reaches the coordinator.
    """
    hiptrix = hiptrix or own_program()
    worker = get_worker()
    key = str(worker.get_current_task())
    resources = resource_arguments(worker.state.nthreads, worker.memory_manager.memory_limit)

    def report(cause: str | None) -> None:
        worker.log_event(topic, {"address": worker.address, "cause": cause})

    with Tether() as tether, (tether.scratch / "log").open("w+b") as log:
        environment = access.environment(tether.scratch)
        try:
            process = tether.start([hiptrix, "worker", *resources], environment, stderr=log)
        except OSError as cause:
            return Refusal(f"cannot run {hiptrix}: {cause}; see --worker-hiptrix", BAD_INPUT)
        contact = Contact(hiptrix, environment, tether, check_interval, report)
        while is_wanted(worker, key):
            try:
                status = process.wait(POLL_SECONDS)
            except subprocess.TimeoutExpired:
                contact.tend()
                continue
            log.seek(max(0, log.tell() - LOG_TAIL_BYTES))
            reason = log.read().decode(errors="replace").strip().removeprefix("error: ")
            if status == BAD_INPUT:
                return Refusal(reason, status)
            raise ChildProcessError(f"the Hiptrix worker stopped, with status {status}. {reason}")
    return None
