"""Child processes and a scratch directory that cannot outlive this process."""

import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from signal import SIGINT, SIGTERM
from typing import IO, Self

# The system closes the pipe however this process ends, even by `kill -9`. The guard then ends its
# own process group, which holds only the children.
GUARD = 'trap "" HUP INT TERM; read -r _; rm -rf -- "$1"; kill -s KILL 0'
# A coordinator takes up to 12 seconds to clear the store and stop.
GRACE_SECONDS = 15

Stream = IO[bytes] | int | None


class Tether:
    def __init__(self) -> None:
        self.scratch = Path(tempfile.mkdtemp(prefix="hiptrix-dask-"))
        self._children: list[subprocess.Popen[bytes]] = []
        self._guard = subprocess.Popen(
            ["/bin/sh", "-c", GUARD, "hiptrix-guard", self.scratch],
            stdin=subprocess.PIPE,
            process_group=0,
        )

    def start(
        self,
        command: Sequence[str],
        environment: Mapping[str, str],
        *,
        stdin: Stream = subprocess.DEVNULL,
        stdout: Stream = None,
        stderr: Stream = None,
    ) -> subprocess.Popen[bytes]:
        child = subprocess.Popen(
            command,
            env=environment,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            process_group=self._guard.pid,
        )
        self._children = [other for other in self._children if other.returncode is None] + [child]
        return child

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for child in reversed(self._children):
            # A worker hands its tasks back at the second signal. Two alike might merge into one.
            child.send_signal(SIGTERM)
            child.send_signal(SIGINT)
            with suppress(subprocess.TimeoutExpired):
                child.wait(GRACE_SECONDS)
        self._guard.communicate()
        for child in self._children:
            child.kill()
            child.wait()
