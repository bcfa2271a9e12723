"""The coordinator, on this machine, with a token and a certificate made for the run."""

import json
import os
import secrets
import socket
import subprocess
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path

from .access import Access
from .certificate import self_signed
from .errors import BAD_INPUT, FAILURE, LaunchError
from .options import Options
from .tether import Tether

CALL_SECONDS = 10


def resolve(host: str) -> IPv4Address | IPv6Address:
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as cause:
        raise LaunchError(f"cannot find the host {host}: {cause}", BAD_INPUT) from cause
    address = ip_address(found[0][4][0])
    if address.is_unspecified:
        raise LaunchError(f"--host must be an address that workers can call, not {host}", BAD_INPUT)
    return address


class Coordinator:
    def __init__(self, options: Options, host: str, state: Path, tether: Tether) -> None:
        address = resolve(host)
        certificate, key = self_signed(address)
        (tether.scratch / "certificate.pem").write_bytes(certificate)
        (tether.scratch / "key.pem").write_bytes(key)
        token = secrets.token_hex(32)
        listen = f"[{address}]" if address.version == 6 else str(address)
        command = [
            options.hiptrix,
            "coordinator",
            "--json",
            f"--listen={listen}:{options.port}",
            f"--state={state}",
            f"--store={options.store}",
            f"--lease={options.lease}",
            f"--tls-cert={tether.scratch / 'certificate.pem'}",
            f"--tls-key={tether.scratch / 'key.pem'}",
        ]
        self._process = tether.start(
            command, os.environ | {"HIPTRIX_TOKEN": token}, stdout=subprocess.PIPE
        )
        self._hiptrix = options.hiptrix
        self.access = Access(self._read_url(), certificate, token)
        self.client_environment = self.access.environment(tether.scratch)

    def _read_url(self) -> str:
        assert self._process.stdout is not None
        with suppress(json.JSONDecodeError, KeyError):
            return str(json.loads(self._process.stdout.readline())["url"])
        # It has said why on standard error.
        exit_code = BAD_INPUT if self._process.wait() == BAD_INPUT else FAILURE
        raise LaunchError("the coordinator did not start", exit_code)

    def check(self) -> None:
        if self._process.poll() is not None:
            raise LaunchError(f"the coordinator stopped, with status {self._process.returncode}")

    def has_progress(self) -> bool:
        """Whether a job that is not lost has had a task done. If there is no telling, it may."""
        try:
            jobs = self._jobs("queued", "running", "done")
            statuses = [json.loads(self._call("status", job)) for job in jobs]
        except subprocess.SubprocessError:
            return True
        return any(stage["tasks_done"] for status in statuses for stage in status["stages"])

    def cancel_jobs(self) -> bool:
        """Deletes the jobs' data, and says whether that could be asked for."""
        try:
            for job in self._jobs("queued", "running"):
                self._call("cancel", job)
        except subprocess.SubprocessError:
            return False
        return True

    def _jobs(self, *states: str) -> list[str]:
        jobs = json.loads(self._call("list"))["jobs"]
        return [str(job["id"]) for job in jobs if job["state"] in states]

    def _call(self, *arguments: str) -> bytes:
        if self._process.poll() is not None:
            raise subprocess.SubprocessError("the coordinator has stopped")
        return subprocess.check_output(
            [self._hiptrix, "job", *arguments, "--json"],
            env=self.client_environment,
            timeout=CALL_SECONDS,
        )
