"""The alert rules, through `promtool test rules`, on series with one sample a minute."""

import pytest
import yaml

from support import DEPLOY

ALWAYS = "+0x60"
WORKERS = {"hiptrix_workers": f"2{ALWAYS}"}
NO_WORKERS = {"hiptrix_workers": f"0{ALWAYS}"}
UP = {"up": f"1{ALWAYS}"}


def job(id, *, idle="0+60x60", leases=0, priority=0, paused=0, lacks_memory=0):
    """By default, a job that has had nothing done since the first minute."""
    gauges = {
        "idle_seconds": idle,
        "leases": leases,
        "priority": priority,
        "paused": paused,
        "lacks_memory": lacks_memory,
    }
    return {
        f'hiptrix_job_{name} id="{id}"': values if isinstance(values, str) else f"{values}{ALWAYS}"
        for name, values in gauges.items()
    }


def busy(id, **gauges):
    return job(id, **{"idle": 5, "leases": 2} | gauges)


def store_failures(by, values):
    return {f'hiptrix_store_failures_total by="{by}"': values}


def elsewhere(series):
    return {f'{name} instance="other"': values for name, values in series.items()}


def selector(name):
    metric, *labels = name.split()
    if "instance=" not in name:
        labels.append('instance="one"')
    return f'{metric}{{job="hiptrix",{",".join(labels)}}}'


EIGHT_BUSY = {name: values for id in "bcdefghi" for name, values in busy(id).items()}
DOWN = 'alertname="HiptrixCoordinatorDown"'
STALLED = 'alertname="HiptrixJobStalled",id="a"'

# Each case has its series, and for some minutes the one alert that then fires, if any does.
CASES = {
    "a_busy_cluster_is_quiet": (UP | WORKERS | busy("a"), {60: None}),
    "a_coordinator_is_down": ({"up": "1 0x60"}, {5: None, 6: DOWN}),
    "a_coordinator_is_no_target": ({}, {4: None, 5: DOWN}),
    "a_restart_is_quiet": ({"up": "1 0 0 0 1x60"}, {3: None, 6: None}),
    "a_job_has_no_workers": (
        UP | NO_WORKERS | job("a") | job("b"),
        {9: None, 10: 'alertname="HiptrixNoWorkers"', 60: 'alertname="HiptrixNoWorkers"'},
    ),
    "an_empty_cluster_needs_no_workers": (UP | NO_WORKERS, {60: None}),
    "a_paused_job_needs_no_workers": (UP | NO_WORKERS | job("a", paused=1), {60: None}),
    "a_job_stalls_with_leases": (UP | WORKERS | job("a", leases=2), {30: None, 31: STALLED}),
    "a_job_stalls_without_leases": (UP | WORKERS | job("a"), {31: STALLED}),
    "a_task_done_ends_a_stall": (
        UP | WORKERS | job("a", idle="0+60x40 5x20"),
        {40: STALLED, 41: None},
    ),
    "a_paused_job_is_not_stalled": (UP | WORKERS | job("a", paused=1), {60: None}),
    "a_job_behind_a_higher_priority_is_not_stalled": (
        UP | WORKERS | job("a") | busy("b", priority=1),
        {60: None},
    ),
    "a_job_whose_turn_comes_has_time_for_a_task": (
        UP | WORKERS | job("a", leases="0x39 2x20") | busy("b", priority=1, leases="2x39 0x20"),
        {54: None, 55: STALLED},
    ),
    "a_ninth_job_is_not_stalled": (UP | WORKERS | job("a") | EIGHT_BUSY, {60: None}),
    "a_job_stalls_beside_its_equal": (UP | WORKERS | job("a") | busy("b"), {31: STALLED}),
    "a_job_stalls_beside_a_lower_priority": (
        UP | WORKERS | job("a", priority=1) | EIGHT_BUSY,
        {31: STALLED},
    ),
    "a_job_stalls_behind_a_paused_one": (
        UP | WORKERS | job("a") | job("b", priority=1, paused=1),
        {31: STALLED},
    ),
    "a_job_with_leases_is_not_waiting_its_turn": (
        UP | WORKERS | job("a", leases=1) | busy("b", priority=1),
        {31: STALLED},
    ),
    "another_cluster_excuses_no_stall": (
        UP | WORKERS | job("a") | elsewhere(WORKERS | busy("b", priority=1)),
        {31: STALLED},
    ),
    "a_job_lacks_memory": (
        UP | WORKERS | job("a", lacks_memory=1),
        {9: None, 60: 'alertname="HiptrixJobLacksMemory",id="a"'},
    ),
    "a_paused_job_needs_no_memory": (UP | WORKERS | job("a", lacks_memory=1, paused=1), {60: None}),
    "a_store_fails_and_recovers": (
        UP | store_failures("worker", "0x20 1+1x4 5x30") | store_failures("coordinator", "0x60"),
        {22: None, 23: 'alertname="HiptrixStoreFailing",by="worker"', 40: None},
    ),
    "a_restart_is_no_store_failure": (UP | store_failures("coordinator", "9x20 0x40"), {25: None}),
}


def expectations(minute, alert):
    counted = [("", 1), (f",{alert}", 1)] if alert else [("", 0)]
    return [
        {
            "expr": f'count(ALERTS{{alertstate="firing"{labels}}}) or vector(0)',
            "eval_time": f"{minute}m",
            "exp_samples": [{"labels": "{}", "value": count}],
        }
        for labels, count in counted
    ]


@pytest.mark.parametrize("case", CASES)
def test_alerts(sandbox, case):
    series, alerts = CASES[case]
    test = {
        "interval": "1m",
        "input_series": [{"series": selector(name), "values": series[name]} for name in series],
        "promql_expr_test": [one for item in alerts.items() for one in expectations(*item)],
    }
    document = {"rule_files": [str(DEPLOY / "prometheus/alerts.yml")], "tests": [test]}
    (sandbox.directory / "test.yml").write_text(yaml.safe_dump(document))
    sandbox.output(["promtool", "test", "rules", "test.yml"])
