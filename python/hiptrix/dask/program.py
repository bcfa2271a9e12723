"""Finds the `hiptrix` command that was installed with this package."""

from importlib.metadata import files
from pathlib import Path


def own_program() -> str:
    """It need not be on the path, as in a batch job that never activates its environment."""
    scripts = (file.locate() for file in files("hiptrix") or [] if file.name == "hiptrix")
    return next((str(Path(script).resolve()) for script in scripts), "hiptrix")
