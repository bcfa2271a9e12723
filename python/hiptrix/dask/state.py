"""What outlives the launcher, so that the same command can resume its job."""

import fcntl
import hashlib
import json
import os
import secrets
import shutil
from pathlib import Path
from typing import Self

from .errors import BAD_INPUT, LaunchError, tell


class State:
    """A private folder for one command on one store. The ledger needs a disk, even with S3."""

    def __init__(self, store: str, command: list[str]) -> None:
        home = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state")
        name = hashlib.sha256(json.dumps([store, command]).encode()).hexdigest()[:16]
        self._folder = home / "hiptrix" / f"dask-{name}"
        self.ledger_folder = self._folder / "coordinator"
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock = (self._folder / "lock").open("w")
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            self.command = self._repeatable(command)
        except BlockingIOError as cause:
            raise LaunchError("the same command is running on this store", BAD_INPUT) from cause
        except OSError as cause:
            message = f"cannot keep the ledger in {self._folder}: {cause}; set XDG_STATE_HOME"
            raise LaunchError(message, BAD_INPUT) from cause
        self.is_worth_keeping = self.ledger_folder.exists()

    def _repeatable(self, command: list[str]) -> list[str]:
        """Left to choose its own seed, `generate` would ask for another job each time."""
        if command[0] != "generate" or any(word.split("=")[0] == "--seed" for word in command):
            return command
        seed = self._folder / "seed"
        if not self.ledger_folder.exists():
            seed.write_text(str(secrets.randbits(32)))
        return ["generate", f"--seed={seed.read_text()}", *command[1:]]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.is_worth_keeping:
            tell(f"note: the same command resumes the job, whose ledger is in {self._folder}")
        else:
            shutil.rmtree(self._folder, ignore_errors=True)
        self._lock.close()
