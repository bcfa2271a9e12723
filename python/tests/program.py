"""Runs the `hiptrix` command that is installed beside this Python, or else $HIPTRIX_COMMAND."""

import json
import os
import shlex
import subprocess
import sysconfig
import time
from contextlib import suppress
from pathlib import Path

import psutil

OWN = [str(Path(sysconfig.get_path("scripts"), "hiptrix"))]
COMMAND = shlex.split(os.environ.get("HIPTRIX_COMMAND", "")) or OWN
IS_UNDER_WINE = "wine" in COMMAND
MEDIUM = "x.x.x./..xxxx/x..x../..x..x/xxxx../.x...."
MEDIUM_SOLUTIONS = 1_394_510_302


def command_json(line):
    verb, *words = line.split()
    return json.loads(
        subprocess.run([*COMMAND, verb, "--json", *words], capture_output=True).stdout
    )


def eventually(condition):
    """The test's own time limit keeps a broken one from hanging."""
    while not (found := condition()):
        time.sleep(0.05)
    return found


def workers_in(folder):
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if "--supervised" in process.cmdline() and Path(process.cwd()).samefile(folder):
                found.append(process)
    return found


class Program:
    """Runs commands in a folder, and ends those that are left."""

    def __init__(self, folder, environment=None):
        self.folder = folder
        self.temporary = folder / "tmp"
        self.temporary.mkdir()
        # A relative path means the same under Wine.
        places = dict.fromkeys(["TMPDIR", "TMP", "TEMP"], "tmp")
        self._environment = os.environ | places | (environment or {})
        self._started = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        for process in self._started:
            kill(process)

    def start(self, line):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        command = [*COMMAND, *line.split()]
        self._started.append(
            subprocess.Popen(command, cwd=self.folder, env=self._environment, **pipes)
        )
        return self._started[-1]

    def run(self, line):
        """Gives its standard output and error."""
        process = self.start(line)
        out, err = process.communicate()
        assert process.returncode == 0, out + err
        return out, err

    def json(self, line):
        return json.loads(self.run(f"{line} --json")[0])

    def serve(self, line):
        """Starts a service on a free port, and gives its address."""
        process = self.start(f"{line} --listen 127.0.0.1:0 --json")
        return json.loads(process.stdout.readline() or process.stderr.read())["url"]


def kill(process):
    process.kill()
    process.wait()
