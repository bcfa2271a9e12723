"""Keeps one task on every Dask worker, as they come and go."""

import time
from contextlib import suppress
from queue import SimpleQueue
from typing import Any
from uuid import uuid4

from distributed import Client, Future

from .access import Access
from .errors import FAILURE, LaunchError, tell
from .options import Options
from .task import Refusal, run_worker, until_ended

RERUNS = 10


class Fleet:
    def __init__(self, client: Client, options: Options, access: Access) -> None:
        self._client = client
        self._options = options
        self._access = access
        self._tasks: dict[str, Future[Any]] = {}
        self._refusals: dict[str, Refusal] = {}
        self._cut_off_at: dict[str, float] = {}
        self._is_waiting = False
        self._topic = f"hiptrix-contact-{uuid4().hex}"
        # Dask hands events over on a thread of its own.
        self._events: SimpleQueue[tuple[float, dict[str, Any]]] = SimpleQueue()
        client.subscribe_topic(self._topic, self._events.put)

    def tend(self) -> None:
        """Raises if every Dask worker has refused, or has long been cut off."""
        present = self._dask_workers()
        for address in self._tasks.keys() - present:
            tell(f"note: lost the Dask worker {address}")
            self._tasks.pop(address).cancel()
            self._refusals.pop(address, None)
            self._cut_off_at.pop(address, None)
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
        self._read_events()
        self._check_contact(present - self._refusals.keys())

    def stop(self) -> None:
        """Waits for the workers, so that none writes to the store after it has been cleared."""
        if self._client.status != "running" or not self._tasks:
            return
        keys = {str(task.key) for task in self._tasks.values()}
        with suppress(OSError):
            self._client.cancel(list(self._tasks.values()))
            self._client.run(until_ended, keys, on_error="ignore")

    def _read_events(self) -> None:
        while not self._events.empty():
            _, event = self._events.get()
            address = event["address"]
            if event["cause"] is None:
                if self._cut_off_at.pop(address, None) is not None:
                    tell(f"note: the worker on {address} reaches the coordinator again")
            elif address in self._tasks and address not in self._cut_off_at:
                self._cut_off_at[address] = time.monotonic()
                tell(f"warning: the worker on {address} is cut off: {event['cause']}")

    def _check_contact(self, willing: set[str]) -> None:
        """While any worker is in contact, the others may keep trying."""
        if not willing or willing - self._cut_off_at.keys():
            return
        waited = time.monotonic() - max(self._cut_off_at[address] for address in willing)
        if waited >= self._options.connect_timeout:
            raise LaunchError(
                f"no worker can reach the coordinator at {self._access.url}; "
                "give a --host and --port that they can call"
            )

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
            self._options.worker_hiptrix,
            self._access,
            self._topic,
            self._options.check_interval,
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
