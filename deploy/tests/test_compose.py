"""The compose file: through `docker-compose config`, and with each service as a plain process."""

import json
import re

import pytest

from support import DEPLOY, HIPTRIX, QUICK_JOB, answers, eventually, free_ports, listens

CONFIG = ["docker-compose", "--env-file=/dev/null", f"--file={DEPLOY}/compose.yaml", "config"]
SECRETS = {"HIPTRIX_TOKEN": "test-token"}


@pytest.fixture
def services(sandbox):
    return json.loads(sandbox.output([*CONFIG, "--format=json"], SECRETS))["services"]


def test_the_token_has_no_default(sandbox):
    ran = sandbox.run(CONFIG)
    assert ran.returncode != 0
    assert "set HIPTRIX_TOKEN" in ran.stderr


def test_ports_are_published_on_loopback_alone(services):
    ports = [port for service in services.values() for port in service.get("ports", [])]
    assert {port["host_ip"] for port in ports} == {"127.0.0.1"}


def test_a_worker_s_memory_is_under_its_limit(services):
    worker = services["worker"]
    assert "--memory=2048MB" in worker["command"]
    assert int(worker["deploy"]["resources"]["limits"]["memory"]) == 2048 << 20


def test_the_image_runs_on_the_debian_that_builds_it():
    dockerfile = (DEPLOY / "Dockerfile").read_text()
    [builds] = re.findall(r"^ARG BUILD_IMAGE=\S+/rust:[\d.]+-(\w+)", dockerfile, re.MULTILINE)
    [runs] = re.findall(r"^ARG RUN_IMAGE=\S+/cc-debian(\d+)", dockerfile, re.MULTILINE)
    assert (builds, runs) in [("trixie", "13"), ("forky", "14")]


def test_every_service_is_hiptrix_and_its_user_owns_the_volumes(services):
    dockerfile = (DEPLOY / "Dockerfile").read_text()
    owned = re.findall(r"^COPY .*--chown=65532:65532 \S+ (\S+)$", dockerfile, re.MULTILINE)
    for service in services.values():
        assert service["build"]["dockerfile"] == "deploy/Dockerfile"
        assert all(volume["target"] in owned for volume in service["volumes"])


def test_workers_share_the_store_and_not_the_ledger(services):
    [store] = services["worker"]["volumes"]
    assert store in services["coordinator"]["volumes"]
    assert f"--store={store['target']}" in services["coordinator"]["command"]


def test_the_services_count_and_serve_with_their_own_settings(sandbox, services):
    coordinator_port, site_port = free_ports(2)
    addresses = {
        "0.0.0.0:7370": f"127.0.0.1:{coordinator_port}",
        "coordinator:7370": f"127.0.0.1:{coordinator_port}",
        "0.0.0.0:8080": f"127.0.0.1:{site_port}",
    }

    def localised(name):
        changes = dict(addresses)
        for volume in services[name].get("volumes", []):
            folder = sandbox.directory / volume["source"]
            folder.mkdir(exist_ok=True)
            changes[f"={volume['target']}"] = f"={folder}"
        text = json.dumps([services[name]["command"], services[name].get("environment", {})])
        for old, new in changes.items():
            text = text.replace(old, new)
        return json.loads(text)

    def start(name):
        command, environment = localised(name)
        sandbox.start(name, [HIPTRIX, *command], environment)
        return environment

    client = start("coordinator")
    start("worker")
    start("site")
    eventually("the coordinator listens", lambda: listens(coordinator_port))
    assert json.loads(sandbox.output([HIPTRIX, *QUICK_JOB], client))["solutions"] == "128"
    assert sandbox.listening_hosts() == {"127.0.0.1"}
    eventually("the site answers", lambda: answers(f"http://127.0.0.1:{site_port}/healthz"))
