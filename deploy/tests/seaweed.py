"""SeaweedFS on loopback."""

import json
from urllib.error import HTTPError
from urllib.request import Request

from support import eventually, free_ports, http, listens

KEYS = {"AWS_ACCESS_KEY_ID": "test", "AWS_SECRET_ACCESS_KEY": "test-secret"}
ARGUMENTS = """server -dir=. -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false
    -master.peers=none -master.volumeSizeLimitMB=1000 -volume.max=40 -s3 -s3.port.iceberg=0"""


def free_port_options():
    """SeaweedFS also names its sockets in /tmp after its ports, so no two servers may share any."""
    servers = ("master", "volume", "filer", "s3")
    options = [f"-{server}.{kind}" for server in servers for kind in ("port", "port.grpc")]
    return dict(zip(options, free_ports(len(options)), strict=True))


class Seaweed:
    def __init__(self, sandbox):
        self._ports = free_port_options()
        moved = [f"{option}={port}" for option, port in self._ports.items()]
        sandbox.start("weed", ["weed", *ARGUMENTS.split(), *moved], KEYS)
        self.port = self._ports["-s3.port"]
        eventually("S3 listens", lambda: listens(self.port))
        self._buckets = f"http://127.0.0.1:{self._ports['-filer.port']}/buckets"
        self.endpoint = f"http://127.0.0.1:{self.port}"
        self.environment = KEYS | {"AWS_REGION": "us-east-1", "AWS_ENDPOINT": self.endpoint}

    def put(self, path, data):
        http.open(Request(f"{self._buckets}/{path}", data, method="PUT")).close()

    def files(self, folder):
        """The paths of the objects under BUCKET/PREFIX, but for coordinators' markers."""
        url = f"{self._buckets}/{folder}/?limit=10000"
        try:
            with http.open(Request(url, headers={"Accept": "application/json"})) as reply:
                entries = json.load(reply)["Entries"] or []
        except HTTPError as error:
            if error.code == 404:
                return []
            raise
        found = []
        for entry in entries:
            path = entry["FullPath"].removeprefix("/buckets/")
            is_folder = entry["Mode"] >> 31
            found += self.files(path) if is_folder else [path]
        return [path for path in found if not path.endswith("/marker")]
