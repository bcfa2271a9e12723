"""Starts everything, runs the Hiptrix command as a client, and stops everything."""

import os
import signal
import subprocess
import sys
from contextlib import ExitStack
from typing import NoReturn

from distributed import Client
from distributed.comm.addressing import get_address_host
from distributed.utils import get_ip

from .batch import Queue, make_cluster
from .coordinator import Coordinator
from .errors import BAD_INPUT, FAILURE, INTERRUPTED, LaunchError, tell
from .fleet import Fleet
from .options import Options, parse
from .state import State
from .tether import Tether

POLL_SECONDS = 0.5
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class HangUp(BaseException):
    """Like KeyboardInterrupt, it passes through every `except Exception`."""


def connect(address: str) -> Client:
    try:
        return Client(address)
    except (ValueError, TypeError) as cause:
        raise LaunchError(f"cannot use the scheduler {address}: {cause}", BAD_INPUT) from cause
    except OSError as cause:
        raise LaunchError(f"cannot reach the scheduler: {cause}") from cause


def run(options: Options, stack: ExitStack) -> int:
    queue = None
    if options.scheduler is not None:
        scheduler = options.scheduler
        client = stack.enter_context(connect(scheduler))
    else:
        cluster = stack.enter_context(make_cluster(options))
        if options.print_job_script:
            print(cluster.job_script())
            return 0
        scheduler = cluster.scheduler_address
        client = stack.enter_context(Client(cluster))
        queue = Queue(cluster, options)

    state = stack.enter_context(State(options.store, options.command))
    tether = stack.enter_context(Tether())
    host = options.host or get_ip(get_address_host(scheduler))
    coordinator = Coordinator(options, host, state.ledger_folder, tether)
    state.is_worth_keeping = True
    fleet = Fleet(client, options, coordinator.access)
    stack.callback(fleet.stop)
    exit_code = FAILURE
    try:
        with Tether() as job_tether:
            name, *arguments = state.command
            job = job_tether.start(
                # `publish` takes no coordinator from the environment.
                [options.hiptrix, name, f"--coordinator={coordinator.access.url}", *arguments],
                coordinator.client_environment | {"HIPTRIX_ATTACH": "1"},
                # Outside the terminal's process group, reading from it would suspend the job.
                stdin=subprocess.DEVNULL if os.isatty(0) else None,
            )
            exit_code = supervise(job, coordinator, fleet, queue)
    except KeyboardInterrupt:
        exit_code = INTERRUPTED
    finally:
        # Trouble with the machines should not cost the work done so far.
        if exit_code not in (BAD_INPUT, FAILURE) or not coordinator.has_progress():
            state.is_worth_keeping = not coordinator.cancel_jobs()
    return exit_code


def supervise(
    job: subprocess.Popen[bytes], coordinator: Coordinator, fleet: Fleet, queue: Queue | None
) -> int:
    while True:
        # Waiting comes first, so that a mistyped command claims no machines.
        try:
            status = job.wait(POLL_SECONDS)
        except subprocess.TimeoutExpired:
            coordinator.check()
            if queue is not None:
                queue.tend()
            fleet.tend()
        else:
            return status if status >= 0 else FAILURE


def interrupt(received: int, _: object) -> NoReturn:
    """A second signal ends the process at once, and leaves the children to their tether."""
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    # Nobody chooses a dropped connection, so it must not cancel the job.
    if received == signal.SIGHUP:
        raise HangUp
    raise KeyboardInterrupt


def main() -> NoReturn:
    options = parse()
    for number in STOP_SIGNALS:
        # `nohup` asks for SIGHUP to stay ignored.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, interrupt)
    try:
        with ExitStack() as stack:
            exit_code = run(options, stack)
    except LaunchError as error:
        tell(f"error: {error.message}")
        exit_code = error.exit_code
    except (KeyboardInterrupt, HangUp):
        exit_code = INTERRUPTED
    sys.exit(exit_code)
