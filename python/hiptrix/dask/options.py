"""The command line."""

import argparse
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from dask.utils import parse_bytes

from .program import own_program

JOBS = ("count", "census", "find", "generate", "publish")
QUEUE_OPTIONS = ("jobs", "cores", "memory", "walltime", "account", "print_job_script")

EXAMPLES = """\
examples:
  hiptrix-dask --scheduler tcp://head:8786 --store s3://bucket/hiptrix count peg french
  hiptrix-dask --slurm batch --jobs 20 --cores 16 --memory 32GiB --store /scratch/me count hip

After a crash, a closed terminal or `kill -9`, the same command resumes. Ctrl-C cancels the job.
Exit codes are Hiptrix's: 0 done, 1 the answer is no, 2 bad input, 3 failure, 130 interrupted."""


@dataclass(frozen=True)
class Options:
    scheduler: str | None
    slurm: str | None
    pbs: str | None
    store: str
    host: str | None
    port: int
    lease: str
    connect_timeout: int
    hiptrix: str
    # With None, each worker runs the program of its own Python environment.
    worker_hiptrix: str | None
    jobs: int | None
    cores: int | None
    memory: int | None
    walltime: str | None
    account: str | None
    print_job_script: bool
    command: list[str]

    @property
    def check_interval(self) -> float:
        """Several checks fit in the time-out, so that one failure cannot end a run."""
        return min(30, self.connect_timeout / 4)


def positive_number(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"write a whole number above 0, not {text!r}")
    return int(text)


def size(text: str) -> int:
    try:
        if (amount := parse_bytes(text)) >= 1 << 29:
            return amount
    except (ValueError, OverflowError):
        pass
    raise argparse.ArgumentTypeError(f"write a size of at least 512MiB, not {text!r}")


def store(text: str) -> str:
    # Workers have working directories of their own.
    return text if "://" in text else str(Path(text).absolute())


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="hiptrix-dask",
        usage="%(prog)s (--scheduler ADDRESS | --slurm QUEUE | --pbs QUEUE) --store DIR|URL "
        "[OPTIONS] COMMAND ...",
        description="Run a Hiptrix job with one Hiptrix worker on each Dask worker.",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    add = parser.add_mutually_exclusive_group(required=True).add_argument
    add("--scheduler", metavar="ADDRESS", help="a running Dask scheduler")
    add("--slurm", metavar="QUEUE", help="submit Dask workers to this Slurm partition")
    add("--pbs", metavar="QUEUE", help="submit Dask workers to this PBS queue")

    add = parser.add_argument
    add(
        "--store",
        metavar="DIR|URL",
        type=store,
        required=True,
        help="a directory that every machine sees, or s3://BUCKET/PREFIX",
    )
    add("--host", help="where workers reach this machine (default: its address to the scheduler)")
    add("--port", type=int, default=0, help="the coordinator's port (default: a free one)")
    add("--lease", metavar="SECONDS", default="30", help="how long a silent worker keeps its task")
    add(
        "--connect-timeout",
        metavar="SECONDS",
        type=positive_number,
        default=120,
        help="give up when no worker has reached this machine for so long (default: 120)",
    )
    add(
        "--hiptrix",
        metavar="PATH",
        default=os.environ.get("HIPTRIX"),
        help="the program (default: $HIPTRIX, or the one in this Python environment)",
    )
    add("--worker-hiptrix", metavar="PATH", help="where the workers have it, if that differs")
    add("command", nargs=argparse.REMAINDER, help=f"as for hiptrix: {', '.join(JOBS)}")

    add = parser.add_argument_group("Slurm and PBS (defaults come from jobqueue.yaml)").add_argument
    add("--jobs", metavar="N", type=positive_number, help="jobs to keep in the queue (default: 1)")
    add("--cores", metavar="N", type=positive_number, help="for each job")
    add("--memory", metavar="SIZE", type=size, help="for each job")
    add("--walltime", metavar="HH:MM:SS", help="a job that reaches it is submitted again")
    add("--account", help="the account to charge")
    add("--print-job-script", action="store_true", help="show the script, and submit nothing")
    return parser


def parse() -> Options:
    parser = make_parser()
    given = parser.parse_args()
    if given.command[:1] == ["--"]:
        del given.command[0]
    if not given.print_job_script and (not given.command or given.command[0] not in JOBS):
        parser.error(f"end with a Hiptrix command: {', '.join(JOBS)}")
    for name in QUEUE_OPTIONS:
        if given.scheduler is not None and getattr(given, name):
            parser.error(f"--{name.replace('_', '-')} needs --slurm or --pbs")
    wanted = given.hiptrix or own_program()
    program = shutil.which(wanted)
    if program is None:
        parser.error(f"cannot find the program {wanted}: give --hiptrix PATH")
    program = str(Path(program).absolute())
    given.worker_hiptrix = given.worker_hiptrix or (program if given.hiptrix else None)
    given.hiptrix = program
    return Options(**vars(given))
