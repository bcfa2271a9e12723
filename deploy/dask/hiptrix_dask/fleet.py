"""Keeps one task on every Dask worker, as they come and go."""

from contextlib import suppress
from typing import Any
from uuid import uuid4

from distributed import Client, Future

from .access import Access
from .errors import FAILURE, LaunchError, tell
from .task import Refusal, run_worker, until_ended

RERUNS = 10


class Fleet:
    def __init__(self, client: Client, hiptrix: str, access: Access) -> None:
        self._client = client
        self._hiptrix = hiptrix
        self._access = access
        self._tasks: dict[str, Future[Any]] = {}
        self._refusals: dict[str, Refusal] = {}
        self._is_waiting = False

    def tend(self) -> None:
        """Raises if every Dask worker has refused."""
        present = self._dask_workers()
        for address in self._tasks.keys() - present:
            tell(f"note: lost the Dask worker {address}")
            self._tasks.pop(address).cancel()
            self._refusals.pop(address, None)
        for address in present - self._tasks.keys():
            tell(f"note: starting a worker on {address}")
            self._submit(address)
        for address in present - self._refusals.keys():
            if self._tasks[address].done():
                self._examine(address)
        if not present and not self._is_waiting:
            tell("note: waiting for Dask workers")
        self._is_waiting = not present
        if present and present == self._refusals.keys():
            exit_code = max(refusal.exit_code for refusal in self._refusals.values())
            raise LaunchError("no Dask worker can run Hiptrix", exit_code)

    def stop(self) -> None:
        """Waits for the workers, so that none writes to the store after it has been cleared."""
        if self._client.status != "running" or not self._tasks:
            return
        keys = {str(task.key) for task in self._tasks.values()}
        with suppress(OSError):
            self._client.cancel(list(self._tasks.values()))
            self._client.run(until_ended, keys, on_error="ignore")

    def _dask_workers(self) -> set[str]:
        if self._client.status != "running":
            raise LaunchError("lost the Dask scheduler")
        try:
            return set(self._client.nthreads())
        except OSError as cause:
            raise LaunchError(f"lost the Dask scheduler: {cause}") from cause

    def _submit(self, address: str) -> None:
        # Unpinned, a dead worker's task would move to a live one, and claim its cores twice.
        self._tasks[address] = self._client.submit(
            run_worker,
            self._hiptrix,
            self._access,
            key=f"hiptrix-worker-{uuid4().hex}",
            workers=[address],
            retries=RERUNS,
        )

    def _examine(self, address: str) -> None:
        task = self._tasks[address]
        try:
            refusal = task.result(timeout=5)
        except TimeoutError:
            # The Dask worker has left with its result. The next round notices.
            return
        except Exception as cause:
            refusal = Refusal(str(cause), FAILURE)
        if refusal is not None:
            tell(f"warning: the worker on {address} gave up: {refusal.reason}")
            self._refusals[address] = refusal
