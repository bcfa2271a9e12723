"""The container image, built by buildah on base images that are made of this machine's files."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest

from support import DEPLOY, HIPTRIX, JOB

# The image's build compiles the whole program.
pytestmark = [pytest.mark.real_system, pytest.mark.timeout(1800)]

USER = "65532"


class Buildah:
    def __init__(self, sandbox):
        self._sandbox = sandbox
        places = [f"--{name}={sandbox.directory / name}" for name in ("root", "runroot")]
        self._command = ["buildah", "--storage-driver=vfs", *places]

    def __call__(self, *arguments):
        return self._sandbox.output([*self._command, *arguments], {"BUILDAH_ISOLATION": "chroot"})

    def image(self, name, files, *settings):
        """Makes an image of these files, each given by its path there and its path here."""
        container = self("from", "scratch").strip()
        root = Path(self("mount", container).strip())
        for inside, outside in files.items():
            (root / inside.lstrip("/")).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(outside, root / inside.lstrip("/"))
        (root / "tmp").mkdir()
        (root / "tmp").chmod(0o1777)
        self("config", *settings, container)
        self("commit", container, name)
        return f"localhost/{name}"


def test_the_image_counts_as_a_user_without_privileges(sandbox, expected):
    buildah = Buildah(sandbox)
    cargo_home = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo"))
    rustc = ["rustc", "--print=sysroot"]
    toolchain = Path(sandbox.output(rustc, {"HOME": str(Path.home())}).strip())
    libraries = re.findall(r"/\S+", sandbox.output(["ldd", HIPTRIX]))
    settings = {"PATH": f"{toolchain}/bin:/usr/bin", "CARGO_HOME": cargo_home}
    settings["CARGO_NET_OFFLINE"] = "true"
    bases = {
        # The compilers are lent to this one as volumes, because a copy would take gigabytes.
        "BUILD_IMAGE": buildah.image("build", {}, *(f"--env={k}={v}" for k, v in settings.items())),
        "GRPCURL_IMAGE": buildah.image("grpcurl", {"/bin/grpcurl": shutil.which("grpcurl")}),
        "RUN_IMAGE": buildah.image(
            "run", {path: path for path in libraries}, "--env=PATH=/usr/local/bin"
        ),
    }
    lent = ["/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", toolchain]
    buildah(
        "build",
        "--pull-never",
        f"--file={DEPLOY / 'Dockerfile'}",
        "--tag=hiptrix",
        *(f"--build-arg={name}={image}" for name, image in bases.items()),
        *(f"--volume={Path(path).resolve()}:{path}:ro" for path in lent if Path(path).exists()),
        f"--volume={cargo_home}:{cargo_home}",
        DEPLOY.parent,
    )

    image = json.loads(buildah("inspect", "--type=image", "hiptrix"))["OCIv1"]["config"]
    assert (image["Entrypoint"], image["User"]) == (["hiptrix"], f"{USER}:{USER}")
    container = buildah("from", "--pull-never", "localhost/hiptrix").strip()
    count = ["hiptrix", *JOB, "--workers=2", "--store=/store/count"]
    assert json.loads(buildah("run", container, "--", *count)) == expected
    root = Path(buildah("mount", container).strip())
    assert (root / "store/count/hiptrix-checkpoint").stat().st_uid == int(USER)
    assert (root / "usr/local/bin/grpcurl").exists()
