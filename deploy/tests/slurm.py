"""A Slurm cluster of one node, with its own configuration and munge key."""

import os
import socket

from support import eventually, free_ports

PARTITION = "test"

# With `config_overrides`, the node has the size that is stated here, whatever the machine's.
CONFIGURATION = """
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
SlurmUser=root
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
SlurmdParameters=config_overrides
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
NodeName={host} NodeAddr=127.0.0.1 CPUs=4 RealMemory=8192
PartitionName={partition} Nodes=ALL Default=YES State=UP
"""


class Slurm:
    """Its daemons run in `sandbox`, whose commands then use them."""

    def __init__(self, sandbox):
        self.sandbox = sandbox
        folder = sandbox.directory / "slurm"
        (folder / "spool").mkdir(parents=True)
        key = folder / "munge.key"
        key.touch(mode=0o600)
        key.write_bytes(os.urandom(128))
        files = {"socket": "munge.socket", "pid-file": "munge.pid", "seed-file": "munge.seed"}
        options = [f"--{option}={folder / name}" for option, name in files.items()]
        options.append(f"--key-file={key}")
        sandbox.start("munged", ["munged", "--foreground", "--force", *options])
        eventually("munge listens", (folder / "munge.socket").exists)

        host = socket.gethostname().split(".")[0]
        settings = {"host": host, "ports": free_ports(2), "folder": folder, "partition": PARTITION}
        (folder / "slurm.conf").write_text(CONFIGURATION.format(**settings))
        sandbox.environment["SLURM_CONF"] = str(folder / "slurm.conf")
        sandbox.start("slurmctld", ["slurmctld", "-D"])
        sandbox.start("slurmd", ["slurmd", "-D"])
        state = ["sinfo", "--noheader", "--format=%T"]
        eventually("the node is idle", lambda: sandbox.run(state).stdout.strip() == "idle")

    def jobs(self, states):
        return self.sandbox.output(["squeue", "--noheader", "--format=%i", "-t", states]).split()

    def cancel_the_job_of(self, process):
        job = process.environ()["SLURM_JOB_ID"]
        self.sandbox.output(["scancel", job])
        return job
