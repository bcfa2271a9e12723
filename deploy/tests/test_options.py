"""Bad input is refused before anything is submitted."""

import pytest

from launched import LAUNCHER


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("count hip", "--scheduler --slurm --pbs is required"),
        ("--slurm q serve", "end with a Hiptrix command"),
        ("--slurm q --jobs 0 count hip", "above 0"),
        ("--slurm q --memory lots count hip", "at least 512MiB"),
        ("--slurm q --memory 1GiB count hip", "--cores"),
        ("--slurm q --hiptrix missing count hip", "cannot find the program missing"),
        ("--scheduler tcp://127.0.0.1:1 --cores 2 count hip", "--cores needs --slurm or --pbs"),
        ("--scheduler nonsense://127.0.0.1:1 count hip", "cannot use the scheduler"),
    ],
)
def test_bad_input(sandbox, arguments, message):
    ran = sandbox.run([*LAUNCHER, "--store=store", *arguments.split()])
    assert (ran.returncode, ran.stdout) == (2, "")
    assert message in ran.stderr
    assert "Traceback" not in ran.stderr
