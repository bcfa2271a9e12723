"""Runs a rendered workload's container as a plain process.

Only the addresses and the mount paths change. Anything else that a manifest uses and this does
not know is an error.
"""

import base64
import math
import re
import shutil

import yaml

from support import DEPLOY, HIPTRIX, answers, free_ports

UNITS = {"": 1, "m": 0.001, "Mi": 1 << 20, "Gi": 1 << 30}


def quantity(text):
    number, unit = re.fullmatch(r"(\d+)(\D*)", str(text)).groups()
    return int(number) * UNITS[unit]


def copy_example(sandbox):
    folder = sandbox.directory / "kubernetes"
    shutil.copytree(DEPLOY / "kubernetes", folder, ignore=shutil.ignore_patterns("secrets"))
    return folder / "example"


def render(sandbox, overlay):
    return list(yaml.safe_load_all(sandbox.output(["kubectl", "kustomize", overlay])))


def named(manifests, kind, name):
    [found] = [m for m in manifests if (m["kind"], m["metadata"]["name"]) == (kind, name)]
    return found


class Kubelet:
    def __init__(self, sandbox, manifests, s3_endpoint):
        self.sandbox = sandbox
        self.manifests = manifests
        self.ports = dict(zip((7370, 8080), free_ports(2), strict=True))
        self._s3_endpoint = s3_endpoint

    def data(self, kind, name):
        data = named(self.manifests, kind, name)["data"]
        if kind == "Secret":
            return {key: base64.b64decode(value).decode() for key, value in data.items()}
        return data

    def on_loopback(self, text):
        text = text.replace("https://s3.example.org", self._s3_endpoint)
        text = text.replace("0.0.0.0:", "127.0.0.1:").replace(
            "//hiptrix-coordinator:", "//localhost:"
        )
        return re.sub(r":(7370|8080)$", lambda port: f":{self.ports[int(port[1])]}", text)


class Pod:
    def __init__(self, kubelet, kind, name):
        self._kubelet = kubelet
        self._name = name
        workload = named(kubelet.manifests, kind, name)["spec"]
        [self.container] = workload["template"]["spec"]["containers"]
        volumes = workload["template"]["spec"]["volumes"]
        claims = [claim["metadata"] for claim in workload.get("volumeClaimTemplates", [])]
        volumes = {volume["name"]: volume for volume in volumes + claims}
        self.mounts = {
            mount["mountPath"]: self._mount(volumes[mount["name"]])
            for mount in self.container["volumeMounts"]
        }
        variables = self._variables()
        self.environment = {name: self._localise(value) for name, value in variables.items()}
        self.environment["TMPDIR"] = str(self.mounts["/tmp"])
        assert "command" not in self.container
        self.arguments = [
            self._localise(re.sub(r"\$\((\w+)\)", lambda name: variables[name[1]], argument))
            for argument in self.container["args"]
        ]

    def start(self):
        return self._kubelet.sandbox.start(self._name, [HIPTRIX, *self.arguments], self.environment)

    def passes(self, probe):
        probe = self.container[probe]
        if "exec" in probe:
            command = [self._localise(word) for word in probe["exec"]["command"]]
            return self._kubelet.sandbox.run(command, self.environment).returncode == 0
        ports = {port["name"]: port["containerPort"] for port in self.container["ports"]}
        port = self._kubelet.ports[ports[probe["httpGet"]["port"]]]
        return answers(f"http://127.0.0.1:{port}{probe['httpGet']['path']}")

    def _mount(self, volume):
        folder = self._kubelet.sandbox.directory / self._name / volume["name"]
        folder.mkdir(parents=True)
        if claim := volume.get("persistentVolumeClaim"):
            named(self._kubelet.manifests, "PersistentVolumeClaim", claim["claimName"])
        if secret := volume.get("secret"):
            data = self._kubelet.data("Secret", secret["secretName"])
            for item in secret.get("items", [{"key": key, "path": key} for key in data]):
                (folder / item["path"]).write_text(data[item["key"]])
        return folder

    def _variables(self):
        variables = {}
        for source in self.container.get("envFrom", []):
            [(kind, reference)] = source.items()
            kind = {"configMapRef": "ConfigMap", "secretRef": "Secret"}[kind]
            variables |= self._kubelet.data(kind, reference["name"])
        for variable in self.container.get("env", []):
            variables[variable["name"]] = variable.get("value") or self._look_up(
                variable["valueFrom"]
            )
        return variables

    def _look_up(self, source):
        if secret := source.get("secretKeyRef"):
            return self._kubelet.data("Secret", secret["name"])[secret["key"]]
        field = source["resourceFieldRef"]
        bound, resource = field["resource"].split(".")
        amount = quantity(self.container["resources"][bound][resource])
        return str(math.ceil(amount / quantity(field["divisor"])))

    def _localise(self, text):
        option, path = re.fullmatch(r"(--[\w-]+=)?(.*)", text).groups("")
        if not path.startswith("/"):
            return self._kubelet.on_loopback(text)
        # The root is read-only and holds no settings, so every path must be on a volume.
        [mount] = [mount for mount in self.mounts if f"{path}/".startswith(f"{mount}/")]
        return f"{option}{self.mounts[mount]}{path.removeprefix(mount)}"
