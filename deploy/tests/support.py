"""Processes, waiting and the job that the tests share."""

import os
import socket
import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import psutil

DEPLOY = Path(__file__).parent.parent
HIPTRIX = str(Path(os.environ.get("HIPTRIX", DEPLOY.parent / "target/release/hiptrix")).absolute())
JOB = ["count", "peg", "xxxxx/xxxxx/xxxxx/xx.xx/xxxxx", "--winning", "--json"]
QUICK_JOB = ["count", "hip", "x.x./xxx./x..x/...x", "--json"]
# It takes minutes through S3, and the tests interrupt it in its first stages.
LONG_JOB = ["count", "peg", "french", "--no-estimate"]

http = build_opener(ProxyHandler({}))


def eventually(what, condition):
    """The deadline only keeps a broken test from hanging."""
    deadline = time.monotonic() + 90
    while not (found := condition()):
        assert time.monotonic() < deadline, f"timed out until {what}"
        time.sleep(0.05)
    return found


def free_ports(count):
    with ExitStack() as stack:
        servers = [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)
        ]
        return [server.getsockname()[1] for server in servers]


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def answers(url):
    with suppress(OSError), http.open(url) as reply:
        return reply.status == 200
    return False


def sockets_of(process):
    with suppress(psutil.NoSuchProcess):
        return process.net_connections()
    return []


class Sandbox:
    """Starts processes with a clean environment, and finds them and all their descendants again.

    Each inherits HOME, which is this sandbox's own directory, so orphans are found too.
    """

    def __init__(self, directory):
        self.directory = directory
        self.temporary = directory / "tmp"
        self.temporary.mkdir()
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(directory),
            "TMPDIR": str(self.temporary),
        }
        self._started = []

    def start(self, name, command, environment=None):
        out, err = self.directory / f"{name}.out", self.directory / f"{name}.err"
        with out.open("w") as stdout, err.open("w") as stderr:
            process = subprocess.Popen(
                command,
                env=self.environment | (environment or {}),
                cwd=self.directory,
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
                start_new_session=True,
            )
        process.out, process.err = out.read_text, err.read_text
        self._started.append(process)
        return process

    def run(self, command, environment=None):
        return subprocess.run(
            command,
            env=self.environment | (environment or {}),
            cwd=self.directory,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )

    def output(self, command, environment=None):
        ran = self.run(command, environment)
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return ran.stdout

    def processes(self, *words):
        """Those alive whose command line has all of `words`."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                is_ours = process.environ().get("HOME") == str(self.directory)
                if is_ours and set(words) <= set(process.cmdline()):
                    found.append(process)
        return found

    def listening_hosts(self):
        sockets = [socket for process in self.processes() for socket in sockets_of(process)]
        return {socket.laddr.ip for socket in sockets if socket.status == psutil.CONN_LISTEN}

    def close(self):
        def all_ended():
            left = self.processes()
            for process in left:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            return not left

        eventually("the sandbox is empty", all_ended)
        for process in self._started:
            process.wait()
            # Shown by pytest if the test has failed.
            print(f"--- {process.args[:2]}\n{process.err()[-3000:]}")
