"""The launcher uses Dask's internals, so pip must not give it a Dask that was never tested."""

from importlib.metadata import requires, version

import pytest
from packaging.requirements import Requirement
from packaging.version import Version


@pytest.mark.parametrize("package", ["dask-jobqueue", "distributed"])
def test_the_tested_release_is_the_newest_allowed(package):
    requirements = map(Requirement, requires("hiptrix"))
    [allowed] = [one.specifier for one in requirements if one.name == package]
    tested = Version(version(package))
    assert tested in allowed
    assert f"{tested.major}.{tested.minor + 1}" not in allowed
    assert f"{tested.major + 1}.0" not in allowed
