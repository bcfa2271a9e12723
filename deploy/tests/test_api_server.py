"""The manifests on a real API server, whose controllers make the pods. No node runs them."""

import json
import secrets

import pytest

from kubelet import copy_example
from seaweed import KEYS
from support import eventually, free_ports

pytestmark = pytest.mark.real_system

CONTROLLERS = "serviceaccount,deployment,replicaset,statefulset"


def start_control_plane(sandbox):
    etcd, peer, api = (f"127.0.0.1:{port}" for port in free_ports(3))
    urls = [f"--{option}-client-urls=http://{etcd}" for option in ("listen", "advertise")]
    sandbox.start("etcd", ["etcd", "--data-dir=etcd", f"--listen-peer-urls=http://{peer}", *urls])

    token = secrets.token_hex(16)
    (sandbox.directory / "tokens.csv").write_text(f"{token},admin,admin,system:masters\n")
    sandbox.output(["openssl", "genrsa", "-out", "accounts.key"])
    options = {
        "etcd-servers": f"http://{etcd}",
        "bind-address": "127.0.0.1",
        "advertise-address": "127.0.0.1",
        "endpoint-reconciler-type": "none",
        "secure-port": api.split(":")[1],
        "cert-dir": "certificates",
        "token-auth-file": "tokens.csv",
        "service-cluster-ip-range": "10.0.0.0/24",
        "service-account-issuer": f"https://{api}",
        "service-account-key-file": "accounts.key",
        "service-account-signing-key-file": "accounts.key",
    }
    arguments = [f"--{name}={value}" for name, value in options.items()]
    sandbox.start("kube-apiserver", ["kube-apiserver", *arguments])

    certificate = sandbox.directory / "certificates/apiserver.crt"
    eventually("the server has a certificate", certificate.exists)
    for setting in (
        f"set-cluster test --server=https://{api} --certificate-authority={certificate}",
        f"set-credentials admin --token={token}",
        "set-context test --cluster=test --user=admin",
        "use-context test",
    ):
        sandbox.output(["kubectl", "config", *setting.split()])
    ready = ["kubectl", "get", "--raw=/readyz"]
    eventually("the server is ready", lambda: sandbox.run(ready).returncode == 0)
    options = ["--kubeconfig=.kube/config", "--secure-port=0", "--leader-elect=false"]
    manager = ["kube-controller-manager", f"--controllers={CONTROLLERS}", *options]
    sandbox.start("kube-controller-manager", manager)


def test_every_pod_is_admitted_at_the_restricted_level(sandbox):
    start_control_plane(sandbox)
    example = copy_example(sandbox)
    sandbox.output([example / "make-secrets"], KEYS)
    apply = ["kubectl", "apply", "--warnings-as-errors", "--validate=strict", "-k", example]
    sandbox.output(apply)
    kubectl = ["kubectl", "--namespace=hiptrix"]

    def containers():
        pods = json.loads(sandbox.output([*kubectl, "get", "pods", "--output=json"]))["items"]
        return {container["name"] for pod in pods for container in pod["spec"]["containers"]}

    eventually("each part has a pod", lambda: containers() == {"coordinator", "worker", "site"})
    # An upgrade applies them again.
    sandbox.output(apply)

    refused = sandbox.run([*kubectl, "run", "careless", "--image=hiptrix"])
    assert refused.returncode != 0
    assert 'violates PodSecurity "restricted' in refused.stderr
