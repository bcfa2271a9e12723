"""The compose file: through `docker-compose config`, and with each service as a plain process."""

import json

import pytest

from seaweed import Seaweed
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
