"""The rendered manifests: against Kubernetes' schemas, and against the real binary."""

import copy
import json
from urllib.parse import urlsplit

import kubernetes_validate
import pytest
from cryptography import x509

from kubelet import Kubelet, Pod, copy_example, named, quantity, render
from seaweed import KEYS
from support import HIPTRIX, QUICK_JOB, answers, eventually

VERSIONS = ["1.30", "1.37"]
PROBES = ["startupProbe", "readinessProbe", "livenessProbe"]


def of_kind(manifests, *kinds):
    found = [manifest for manifest in manifests if manifest["kind"] in kinds]
    assert found
    return found


def pod_templates(manifests):
    return [m["spec"]["template"] for m in of_kind(manifests, "Deployment", "StatefulSet")]


def selected(manifests, labels):
    return [
        pod["spec"]["containers"][0]["name"]
        for pod in pod_templates(manifests)
        if labels.items() <= pod["metadata"]["labels"].items()
    ]


@pytest.mark.parametrize("version", VERSIONS)
def test_the_manifests_pass_strict_validation(manifests, version):
    for manifest in manifests:
        assert kubernetes_validate.validate(manifest, version, strict=True).startswith(version)

    misspelt = copy.deepcopy(named(manifests, "Deployment", "hiptrix-worker"))
    misspelt["spec"]["template"]["spec"]["containers"][0]["arguments"] = []
    with pytest.raises(kubernetes_validate.ValidationError):
        kubernetes_validate.validate(misspelt, version, strict=True)


def test_every_pod_is_unprivileged(manifests):
    for pod in pod_templates(manifests):
        assert pod["spec"]["securityContext"]["runAsNonRoot"]
        assert not pod["spec"]["automountServiceAccountToken"]
        for container in pod["spec"]["containers"]:
            assert container["securityContext"]["readOnlyRootFilesystem"]
            assert container["securityContext"]["capabilities"] == {"drop": ["ALL"]}


def test_every_selector_finds_its_pods(manifests):
    for manifest in of_kind(manifests, "Service", "Deployment", "StatefulSet"):
        selector = manifest["spec"]["selector"]
        component = manifest["metadata"]["name"].removeprefix("hiptrix-")
        assert selected(manifests, selector.get("matchLabels", selector)) == [component]

    policy = named(manifests, "NetworkPolicy", "hiptrix-coordinator")["spec"]
    assert selected(manifests, policy["podSelector"]["matchLabels"]) == ["coordinator"]
    callers = [peer["podSelector"]["matchLabels"] for peer in policy["ingress"][0]["from"]]
    assert [name for labels in callers for name in selected(manifests, labels)] == ["worker"]

    [autoscaler] = of_kind(manifests, "HorizontalPodAutoscaler")
    target = autoscaler["spec"]["scaleTargetRef"]
    assert "replicas" not in named(manifests, target["kind"], target["name"])["spec"]


def test_only_prometheus_in_a_labelled_namespace_may_call_from_outside(manifests):
    [rule] = named(manifests, "NetworkPolicy", "hiptrix-coordinator")["spec"]["ingress"]
    assert [peer for peer in rule["from"] if peer.keys() != {"podSelector"}] == [
        {
            "namespaceSelector": {"matchLabels": {"hiptrix-metrics": "true"}},
            "podSelector": {"matchLabels": {"app.kubernetes.io/name": "prometheus"}},
        }
    ]


def test_secrets_need_the_keys_and_are_not_overwritten(sandbox):
    make_secrets = [copy_example(sandbox) / "make-secrets"]
    assert sandbox.run(make_secrets).returncode == 2
    sandbox.output(make_secrets, KEYS)
    assert sandbox.run(make_secrets, KEYS).returncode == 2


@pytest.mark.parametrize(
    ("file", "wrong"), [("kustomization.yaml", "example-bucket"), ("secrets/s3.env", "test-secret")]
)
def test_a_mended_setting_replaces_a_coordinator_that_is_not_ready(sandbox, file, wrong):
    example = copy_example(sandbox)
    sandbox.output([example / "make-secrets"], KEYS)
    before = named(render(sandbox, example), "StatefulSet", "hiptrix-coordinator")["spec"]
    (example / file).write_text((example / file).read_text().replace(wrong, "mended"))
    after = named(render(sandbox, example), "StatefulSet", "hiptrix-coordinator")["spec"]
    assert after["template"] != before["template"]
    assert after["podManagementPolicy"] == "Parallel"
    assert "updateStrategy" not in after


def test_one_coordinator_has_the_claim_of_earlier_releases(manifests):
    """The claim is ledger-hiptrix-coordinator-0, and outlives the StatefulSet by default."""
    coordinator = named(manifests, "StatefulSet", "hiptrix-coordinator")["spec"]
    assert coordinator["replicas"] == 1
    [claim] = coordinator["volumeClaimTemplates"]
    assert claim["metadata"]["name"] == "ledger"
    assert "persistentVolumeClaimRetentionPolicy" not in coordinator


def test_the_workers_url_matches_the_service_and_the_certificate(sandbox, manifests, s3):
    worker = Pod(Kubelet(sandbox, manifests, s3.endpoint), "Deployment", "hiptrix-worker")
    [url] = [v["value"] for v in worker.container["env"] if v["name"] == "HIPTRIX_COORDINATOR"]
    host, port = urlsplit(url).hostname, urlsplit(url).port
    assert [port] == [p["port"] for p in named(manifests, "Service", host)["spec"]["ports"]]
    [authority] = worker.mounts["/etc/hiptrix"].iterdir()
    certificate = x509.load_pem_x509_certificate(authority.read_bytes())
    names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    assert host in names.get_values_for_type(x509.DNSName)


def test_the_cluster_counts_with_the_manifests_own_settings(sandbox, manifests, s3):
    kubelet = Kubelet(sandbox, manifests, s3.endpoint)
    coordinator = Pod(kubelet, "StatefulSet", "hiptrix-coordinator")
    worker = Pod(kubelet, "Deployment", "hiptrix-worker")
    assert quantity(worker.container["resources"]["limits"]["memory"]) == 4096 << 20
    assert {"--threads=4", "--memory=4096MB"} <= set(worker.arguments)

    assert not any(coordinator.passes(probe) for probe in PROBES)
    # Kubernetes starts pods in any order.
    working = worker.start()
    coordinating = coordinator.start()
    eventually("the coordinator starts", lambda: coordinator.passes("startupProbe"))
    assert all(coordinator.passes(probe) for probe in PROBES)

    # As `kubectl exec` would.
    answer = json.loads(sandbox.output([HIPTRIX, *QUICK_JOB], coordinator.environment))
    assert answer["solutions"] == "128"
    assert "stage begins" in coordinating.err()
    assert list(coordinator.mounts["/data"].iterdir())
    working.terminate()
    assert working.wait() == 0


def test_the_site_serves_with_the_manifests_own_settings(sandbox, manifests, s3):
    kubelet = Kubelet(sandbox, manifests, s3.endpoint)
    site = Pod(kubelet, "Deployment", "hiptrix-site")
    site.start()
    eventually("the site starts", lambda: site.passes("startupProbe"))
    assert all(site.passes(probe) for probe in PROBES)
    today = f"http://127.0.0.1:{kubelet.ports[8080]}/api/v1/daily/hip"
    eventually("today has a puzzle", lambda: answers(today))
    assert list(site.mounts["/data"].glob("*.sqlite"))
