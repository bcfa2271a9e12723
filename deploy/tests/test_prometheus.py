"""A real Prometheus, with the scrape recipe, against the coordinator of the Kubernetes example."""

import json
import re
import shutil
from pathlib import Path
from urllib.parse import urlencode

import yaml

from kubelet import Kubelet, Pod, named
from support import DEPLOY, HIPTRIX, QUICK_JOB, answers, eventually, free_ports, http

RECIPE = DEPLOY / "prometheus/prometheus.yml"
RULES = DEPLOY / "prometheus/alerts.yml"


class Prometheus:
    """Only the target's address, the folder of secrets and the intervals differ from the recipe."""

    def __init__(self, sandbox, target, secrets):
        configuration = yaml.safe_load(RECIPE.read_text())
        configuration["global"] = {"evaluation_interval": "200ms"}
        [scrape] = configuration["scrape_configs"]
        scrape["static_configs"] = [{"targets": [target]}]
        scrape |= {"scrape_interval": "1s"}
        folder = str(Path(scrape["tls_config"]["ca_file"]).parent)
        text = yaml.safe_dump(configuration).replace(folder, str(secrets))
        (sandbox.directory / RECIPE.name).write_text(text)
        shutil.copy(RULES, sandbox.directory)
        [port] = free_ports(1)
        options = [f"--config.file={RECIPE.name}", f"--web.listen-address=127.0.0.1:{port}"]
        sandbox.start("prometheus", ["prometheus", *options, "--storage.tsdb.path=samples"])
        self._url = f"http://127.0.0.1:{port}"
        eventually("Prometheus is ready", lambda: answers(f"{self._url}/-/ready"))

    def get(self, path):
        with http.open(f"{self._url}/api/v1/{path}") as reply:
            return json.load(reply)["data"]

    def labels(self, query):
        found = self.get(f"query?{urlencode({'query': query})}")["result"]
        return [series["metric"] for series in found]

    def alerts(self):
        """These include the ones that still wait for their time to pass."""
        return {alert["labels"]["alertname"] for alert in self.get("alerts")["alerts"]}

    def scrape_error(self):
        return "".join(target["lastError"] for target in self.get("targets")["activeTargets"])


def test_the_recipe_names_the_coordinator_s_service(manifests):
    service = named(manifests, "Service", "hiptrix-coordinator")
    [port] = service["spec"]["ports"]
    target = "{name}.{namespace}.svc:{port}".format(**service["metadata"], port=port["port"])
    [scrape] = yaml.safe_load(RECIPE.read_text())["scrape_configs"]
    assert scrape["static_configs"] == [{"targets": [target]}]


def test_prometheus_scrapes_every_metric_that_the_rules_name(sandbox, manifests, s3):
    kubelet = Kubelet(sandbox, manifests, s3.endpoint)
    coordinator = Pod(kubelet, "StatefulSet", "hiptrix-coordinator")
    coordinator.start()
    secrets = sandbox.directory / "secrets"
    secrets.mkdir()
    shutil.copy(coordinator.environment["HIPTRIX_TLS_CA"], secrets / "ca.crt")
    (secrets / "token").write_text("wrong")
    prometheus = Prometheus(sandbox, f"127.0.0.1:{kubelet.ports[7370]}", secrets)
    eventually("the wrong token is refused", lambda: "401" in prometheus.scrape_error())
    eventually("that is an alert", lambda: prometheus.alerts() == {"HiptrixCoordinatorDown"})

    submitted = sandbox.output([HIPTRIX, "job", "submit", *QUICK_JOB], coordinator.environment)
    (secrets / "token").write_text(coordinator.environment["HIPTRIX_TOKEN"])
    eventually("the job lacks workers", lambda: prometheus.alerts() == {"HiptrixNoWorkers"})

    [group] = yaml.safe_load(RULES.read_text())["groups"]
    names = {name for rule in group["rules"] for name in re.findall(r"hiptrix_\w+", rule["expr"])}
    assert names
    assert not [name for name in names if not prometheus.labels(name)]
    # The rules match a job's gauges with each other by all of their labels.
    for name in names:
        if name.startswith("hiptrix_job_"):
            [labels] = prometheus.labels(name)
            assert labels.keys() == {"__name__", "job", "instance", "id"}
            assert labels["id"] == str(json.loads(submitted)["id"])
    failures = prometheus.labels("hiptrix_store_failures_total == 0")
    assert {labels["by"] for labels in failures} == {"coordinator", "worker"}
