import json
import subprocess
from contextlib import closing

import pytest

from kubelet import copy_example, render
from seaweed import KEYS, Seaweed
from support import HIPTRIX, JOB, Sandbox


@pytest.fixture
def sandbox(tmp_path):
    with closing(Sandbox(tmp_path)) as sandbox:
        yield sandbox


@pytest.fixture(scope="session")
def s3(tmp_path_factory):
    with closing(Sandbox(tmp_path_factory.mktemp("s3"))) as sandbox:
        yield Seaweed(sandbox)


@pytest.fixture(scope="session")
def manifests(tmp_path_factory):
    with closing(Sandbox(tmp_path_factory.mktemp("kustomize"))) as sandbox:
        example = copy_example(sandbox)
        sandbox.output([example / "make-secrets"], KEYS)
        return render(sandbox, example)


@pytest.fixture(scope="session")
def expected():
    """The answer of a single process."""
    answer = json.loads(subprocess.check_output([HIPTRIX, *JOB]))
    assert answer["solutions"] == "617505158290"
    return answer
