"""The compose file: through `docker-compose config`, and with each service as a plain process."""

import json
import re

import pytest

from seaweed import Seaweed, free_port_options
from support import DEPLOY, HIPTRIX, QUICK_JOB, answers, eventually, free_ports, listens

CONFIG = ["docker-compose", "--env-file=/dev/null", f"--file={DEPLOY}/compose.yaml", "config"]
SECRETS = {"HIPTRIX_TOKEN": "test-token", "S3_SECRET": "test-secret"}


@pytest.fixture
def services(sandbox):
    return json.loads(sandbox.output([*CONFIG, "--format=json"], SECRETS))["services"]


@pytest.mark.parametrize("missing", SECRETS)
def test_no_secret_has_a_default(sandbox, missing):
    ran = sandbox.run(CONFIG, {name: SECRETS[name] for name in SECRETS if name != missing})
    assert ran.returncode != 0
    assert f"set {missing}" in ran.stderr


def test_ports_are_published_on_loopback_alone(services):
    ports = [port for service in services.values() for port in service.get("ports", [])]
    assert {port["host_ip"] for port in ports} == {"127.0.0.1"}


def test_a_worker_s_memory_is_under_its_limit(services):
    worker = services["worker"]
    assert "--memory=2048MB" in worker["command"]
    assert int(worker["deploy"]["resources"]["limits"]["memory"]) == 2048 << 20


def test_the_image_runs_on_the_debian_that_builds_it():
    dockerfile = (DEPLOY / "Dockerfile").read_text()
    [builds] = re.findall(r"^FROM rust:[\d.]+-(\w+)", dockerfile, re.MULTILINE)
    [runs] = re.findall(r"^FROM \S+/cc-debian(\d+)", dockerfile, re.MULTILINE)
    assert (builds, runs) in [("trixie", "13"), ("forky", "14")]


def test_seaweedfs_opens_only_s3_and_its_control_port(sandbox, services):
    """It runs in a network of its own, so that it can bind the addresses in the file."""
    ports = free_port_options()
    arguments = [word.replace("=/data", "=.") for word in services["s3"]["command"]]
    arguments += [f"{option}={port}" for option, port in ports.items()]
    isolated = ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"']
    command = [*isolated, "sh", "weed", *arguments]
    weed = sandbox.start("weed", command, services["s3"]["environment"])
    eventually("S3 serves", lambda: "Start Seaweed S3 API" in weed.err() or weed.poll() is not None)
    inside = ["nsenter", f"--target={weed.pid}", "--user", "--preserve-credentials", "--net"]
    sockets = sandbox.output([*inside, "ss", "--no-header", "-lntu"]).splitlines()
    addresses = [line.split()[4].rpartition(":") for line in sockets]
    opened = {int(port) for host, _, port in addresses if host != "127.0.0.1"}
    assert opened == {ports["-s3.port"], ports["-s3.port.grpc"]}


def test_only_holders_of_the_key_share_a_network_with_seaweedfs(services):
    assert "ports" not in services["s3"]
    for service in services.values():
        if service["networks"].keys() & services["s3"]["networks"].keys():
            assert service["environment"]["AWS_SECRET_ACCESS_KEY"] == SECRETS["S3_SECRET"]


def test_the_services_count_and_serve_with_their_own_settings(sandbox, services):
    coordinator_port, site_port = free_ports(2)
    addresses = {
        "0.0.0.0:7370": f"127.0.0.1:{coordinator_port}",
        "coordinator:7370": f"127.0.0.1:{coordinator_port}",
        "0.0.0.0:8080": f"127.0.0.1:{site_port}",
        "0.0.0.0": "127.0.0.1",
    }

    def localised(name):
        changes = dict(addresses)
        for volume in services[name].get("volumes", []):
            folder = sandbox.directory / volume["source"]
            folder.mkdir()
            changes[f"={volume['target']}"] = f"={folder}"
        text = json.dumps([services[name]["command"], services[name].get("environment", {})])
        for old, new in changes.items():
            text = text.replace(old, new)
        return json.loads(text)

    def start(name):
        command, environment = localised(name)
        # A SeaweedFS that has just started may fail a write, which ends a new worker.
        assert services[name]["restart"] == "unless-stopped"
        restarting = ["bash", "-c", 'for _ in 1 2 3; do "$@"; done', name]
        sandbox.start(name, [*restarting, HIPTRIX, *command], environment)
        return environment

    assert "-s3.port=8333" in services["s3"]["command"]
    s3 = Seaweed(sandbox, *localised("s3"))
    addresses["http://s3:8333"] = s3.endpoint
    assert not answers(s3.endpoint), "S3 needs its keys"
    client = start("coordinator")
    start("worker")
    start("site")
    eventually("the coordinator listens", lambda: listens(coordinator_port))
    assert json.loads(sandbox.output([HIPTRIX, *QUICK_JOB], client))["solutions"] == "128"
    assert sandbox.listening_hosts() == {"127.0.0.1"}
    eventually("the site answers", lambda: answers(f"http://127.0.0.1:{site_port}/healthz"))
