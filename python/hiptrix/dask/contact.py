"""Whether a machine reaches the coordinator. A Hiptrix worker that cannot would wait for ever."""

import subprocess
import time
from collections.abc import Callable, Mapping

from .tether import Tether


class Contact:
    """Calls the coordinator now and then, and reports why that failed, or `None` if it did not."""

    def __init__(
        self,
        hiptrix: str,
        environment: Mapping[str, str],
        tether: Tether,
        interval: float,
        report: Callable[[str | None], None],
    ) -> None:
        self._command = [hiptrix, "job", "list"]
        self._environment = environment
        self._tether = tether
        self._interval = interval
        self._report = report
        self._log = tether.scratch / "contact"
        self._call: subprocess.Popen[bytes] | None = None
        self._next_call = 0.0

    def tend(self) -> None:
        if self._call is None:
            if time.monotonic() >= self._next_call:
                with self._log.open("wb") as log:
                    self._call = self._tether.start(
                        self._command, self._environment, stdout=subprocess.DEVNULL, stderr=log
                    )
        elif (status := self._call.poll()) is not None:
            cause = self._log.read_text(errors="replace").strip().removeprefix("error: ")
            self._report(None if status == 0 else cause or f"a call ended with status {status}")
            self._call = None
            self._next_call = time.monotonic() + self._interval
