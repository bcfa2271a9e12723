"""Runs the daily workflow's own commands, with local repositories in place of GitHub's."""

import json
import shutil

import yaml

from support import DEPLOY, HIPTRIX

WORKFLOW = yaml.safe_load((DEPLOY / "github/daily.yml").read_text())


def shell(sandbox, script, environment=None):
    return sandbox.run(["bash", "-e", "-c", script], WORKFLOW["env"] | (environment or {}))


def run_workflow(sandbox, now, is_private="true"):
    """Gives the outcome of the step that fails, or else of the last."""
    environment = {"HIPTRIX_TEST_NOW": now, "IS_PRIVATE": is_private}
    for step in WORKFLOW["jobs"]["publish"]["steps"]:
        if "run" in step:
            script = f"cd {step.get('working-directory', '.')}\n{step['run']}"
        else:
            script = "rm -rf {0}; git clone --quiet {0}.git {0}".format(step["with"]["path"])
        ran = shell(sandbox, script, environment)
        if ran.returncode != 0:
            break
    return ran


def test_the_workflow_releases_each_day_and_never_a_later_one(sandbox):
    set_up = shell(
        sandbox,
        "git init --bare private.git; git init --bare public.git; git clone private.git desk",
    )
    assert set_up.returncode == 0, set_up.stderr
    # The program itself would take long to commit.
    (sandbox.directory / "desk/hiptrix").write_text(f'#!/bin/sh\nexec "{HIPTRIX}" "$@"\n')
    first = shell(
        sandbox,
        "cd desk; sh hiptrix publish --days 1 --pattern easy --boards 3x4 --language de;"
        "git add .; git commit -m Begin; git push origin HEAD",
        {"HIPTRIX_TEST_NOW": "2027-03-01T00:07Z"},
    )
    assert first.returncode == 0, first.stderr
    assert "must be private" in run_workflow(sandbox, "2027-03-01T00:07Z", "false").stdout

    # One run has nothing to do, and the third day's runs are all dropped.
    for now, days in [("01T00", 1), ("01T03", 1), ("02T00", 2), ("04T00", 4)]:
        ran = run_workflow(sandbox, f"2027-03-{now}:07Z")
        assert ran.returncode == 0, ran.stdout + ran.stderr
        listed = sandbox.output(["git", "-C", "public.git", "show", "HEAD:api/v1/days.json"])
        assert len(json.loads(listed)["puzzles"]) == 2 * days

    history = sandbox.output(["git", "-C", "public.git", "log", "--patch", "--format=commit:%s"])
    assert history.count("commit:Release") == 3
    assert '<html lang="de">' in history
    shutil.rmtree(sandbox.directory / "private")
    sandbox.output(["git", "clone", "private.git", "private"])
    export = [HIPTRIX, "export", "--archive", "private/hiptrix-archive.sqlite", "--out", "all.json"]
    sandbox.output(export)
    puzzles = json.loads((sandbox.directory / "all.json").read_text())["puzzles"]
    assert puzzles[-1]["date"] == "2027-04-02"
    assert [puzzle["id"] in history for puzzle in puzzles] == [True] * 8 + [False] * 58
