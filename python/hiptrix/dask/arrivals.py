"""Notices batch jobs that end before their Dask worker connects. Dask would wait for ever."""

import re
import subprocess
import time
from pathlib import Path

from .errors import LaunchError, tell
from .options import Options

JOB_NAME = "hiptrix"
SLURM_LISTING = ["squeue", "--all", "--noheader", "--format=%i", f"--name={JOB_NAME}"]
PBS_LISTING = ["qselect", "-N", JOB_NAME]
LISTING_SECONDS = 20
LOG_TAIL_LINES = 10


class Arrivals:
    def __init__(self, options: Options, log_directory: str | None) -> None:
        self._options = options
        self._logs = Path(log_directory or ".")
        self._connected: set[str] = set()
        self._ever_listed: set[str] = set()
        self._ended_at: dict[str, float] = {}
        self._next_listing = 0.0

    def tend(self, submitted: set[str], connected: set[str]) -> None:
        """Takes job ids. Raises once all of them have ended so, and the time-out has passed."""
        self._connected |= connected
        awaited = submitted - self._connected
        if awaited - self._ended_at.keys() and time.monotonic() >= self._next_listing:
            self._look_for(awaited - self._ended_at.keys())
            self._next_listing = time.monotonic() + self._options.check_interval
        if submitted and submitted == awaited & self._ended_at.keys():
            waited = time.monotonic() - max(self._ended_at[job] for job in submitted)
            if waited >= self._options.connect_timeout:
                raise LaunchError(
                    "every batch job ended before it reached this machine; "
                    "see their logs, and --host"
                )

    def _look_for(self, jobs: set[str]) -> None:
        command = SLURM_LISTING if self._options.slurm is not None else PBS_LISTING
        try:
            listing = subprocess.run(
                command, capture_output=True, text=True, check=True, timeout=LISTING_SECONDS
            )
        except (OSError, subprocess.SubprocessError):
            # A queue that does not answer says nothing about its jobs.
            return
        listed = set(re.findall(r"^\s*(\d+)", listing.stdout, re.MULTILINE))
        self._ever_listed |= listed
        for job in sorted(jobs - listed):
            log = self._log_tail(job)
            # With neither sign of it, the job may be waiting on another cluster.
            if log or job in self._ever_listed:
                self._ended_at[job] = time.monotonic()
                tell(f"warning: the batch job {job} ended before it reached this machine{log}")

    def _log_tail(self, job: str) -> str:
        # Each system has one name by default, and another with dask-jobqueue's `log-directory`.
        names = (f"slurm-{job}.out", f"{JOB_NAME}-{job}.err", f"{JOB_NAME}.e{job}", f"{job}.*.ER")
        for path in (path for name in names for path in self._logs.glob(name)):
            try:
                lines = path.read_text(errors="replace").splitlines()
            except OSError:
                continue
            return "\n    ".join([f"; {path} ends:", *lines[-LOG_TAIL_LINES:]])
        return ""
