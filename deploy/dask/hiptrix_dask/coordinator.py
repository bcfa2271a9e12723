"""The coordinator, on this machine, with a token and a certificate made for the run."""

import json
import os
import secrets
import socket
import subprocess
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address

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
    def __init__(self, options: Options, host: str, tether: Tether) -> None:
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
            f"--state={tether.scratch / 'state'}",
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

    def cancel_jobs(self) -> None:
        """Nothing can resume a job once its ledger is gone, so its data would only be litter."""
        if self._process.poll() is not None:
            return
        with suppress(subprocess.SubprocessError):
            for job in json.loads(self._call("list"))["jobs"]:
                if job["state"] in ("queued", "running"):
                    self._call("cancel", str(job["id"]))

    def _call(self, *arguments: str) -> bytes:
        return subprocess.check_output(
            [self._hiptrix, "job", *arguments, "--json"],
            env=self.client_environment,
            timeout=CALL_SECONDS,
        )
