"""Dask workers from a Slurm or PBS queue."""

import shutil
import time
from pathlib import Path
from typing import Any

import dask.config
from dask_jobqueue.pbs import PBSCluster
from dask_jobqueue.slurm import SLURMCluster
from distributed.deploy.spec import ProcessInterface

from .arrivals import JOB_NAME, Arrivals
from .errors import BAD_INPUT, LaunchError, tell
from .options import Options

RESUBMIT_SECONDS = 60
# Dask serves HTTP even with its dashboard off.
PRIVATE_ADDRESS = "127.0.0.1:0"


def closing_properly(job_class: Any) -> Any:
    """dask-jobqueue does not mark a job as closed, and Dask asserts that it is."""

    async def close(job: Any) -> None:
        await job_class.close(job)
        await ProcessInterface.close(job)

    return type(job_class.__name__, (job_class,), {"close": close})


def make_cluster(options: Options) -> Any:
    """Starts a scheduler in this process, and submits nothing yet."""
    kind = SLURMCluster if options.slurm is not None else PBSCluster
    configured = dask.config.get(f"jobqueue.{kind.job_cls.config_name}")

    def setting(name: str) -> Any:
        return dask.config.get(name, None, config=configured)

    for name, given in (("cores", options.cores), ("memory", options.memory)):
        if not (given or setting(name)):
            raise LaunchError(f"say what each job asks for with --{name}", BAD_INPUT)
    submit = kind.job_cls.submit_command
    if not options.print_job_script and shutil.which(submit) is None:
        raise LaunchError(f"cannot find {submit}: run this on a login node", BAD_INPUT)

    scheduler = {"dashboard": False, "dashboard_address": PRIVATE_ADDRESS}
    scheduler |= setting("scheduler-options") or {}
    if options.host:
        scheduler["host"] = options.host
    no_dashboard = ["--no-dashboard", "--dashboard-address", PRIVATE_ADDRESS]
    try:
        return kind(
            job_cls=closing_properly(kind.job_cls),
            queue=options.slurm or options.pbs,
            job_name=JOB_NAME,
            account=options.account,
            walltime=options.walltime,
            cores=options.cores,
            memory=options.memory and f"{options.memory}B",
            # One Hiptrix worker uses all of a job's cores.
            processes=1,
            # Dask's channel carries the token, and a cluster has other users.
            security=True,
            shared_temp_directory=setting("shared-temp-directory") or str(Path.cwd()),
            scheduler_options=scheduler,
            worker_extra_args=[*(setting("worker-extra-args") or []), *no_dashboard],
        )
    except (OSError, RuntimeError, ValueError) as cause:
        raise LaunchError(f"cannot start a Dask scheduler: {cause}", BAD_INPUT) from cause


class Queue:
    """Keeps a number of jobs submitted."""

    def __init__(self, cluster: Any, options: Options) -> None:
        self._cluster = cluster
        self._jobs = options.jobs or 1
        logs = dask.config.get(f"jobqueue.{cluster.job_cls.config_name}.log-directory", None)
        self._arrivals = Arrivals(options, logs)
        self._has_submitted = False
        self._next_try = 0.0

    def tend(self) -> None:
        if time.monotonic() < self._next_try:
            return
        try:
            self._cluster.sync(self._fill)
        except (OSError, RuntimeError, ValueError) as cause:
            message = f"cannot submit a job: {str(cause).strip()}"
            if not self._has_submitted:
                raise LaunchError(message) from cause
            # A queue that is down for a while should not cost the work done so far.
            tell(f"warning: {message}")
            self._next_try = time.monotonic() + RESUBMIT_SECONDS
        self._has_submitted = True
        self._arrivals.tend(*self._cluster.sync(self._job_ids))

    async def _job_ids(self) -> tuple[set[str], set[str]]:
        """The ids of the submitted jobs, and of those among them whose Dask worker is connected."""
        jobs = [job for job in self._cluster.workers.values() if job.job_id]
        names = {worker.name for worker in self._cluster.scheduler.workers.values()}
        return {job.job_id for job in jobs}, {job.job_id for job in jobs if job.name in names}

    async def _fill(self) -> None:
        # `scale` would submit in the background, and log a refusal as a traceback.
        while len(self._cluster.worker_spec) < self._jobs:
            self._cluster.worker_spec.update(self._cluster.new_worker_spec())
        # Awaiting a job submits it, if that has failed before.
        for job in list(self._cluster.workers.values()):
            await job
        # Awaiting a cluster submits a job for each worker that Dask has given up as lost.
        await self._cluster
