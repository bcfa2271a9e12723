"""When a lack of contact ends a run, with a stand-in for Dask's client."""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from hiptrix.dask.access import Access
from hiptrix.dask.errors import LaunchError
from hiptrix.dask.fleet import Fleet


def test_a_run_ends_only_when_all_workers_are_cut_off_at_once(capsys):
    client = Mock(status="running")
    client.nthreads.return_value = {"first": 1, "second": 1}
    client.submit.return_value.done.return_value = False
    options = SimpleNamespace(worker_hiptrix="hiptrix", check_interval=0, connect_timeout=0)
    fleet = Fleet(client, options, Access("https://127.0.0.1:1", b"", "token"))
    _, handler = client.subscribe_topic.call_args.args

    def report(address, cause):
        handler((0, {"address": address, "cause": cause}))
        fleet.tend()

    report("first", "no route")
    report("first", "no route")
    report("first", None)
    report("second", "no route")
    told = capsys.readouterr().err
    assert told.count("first is cut off: no route") == 1
    assert "first reaches the coordinator again" in told
    with pytest.raises(LaunchError, match="no worker can reach the coordinator"):
        report("first", "no route")
