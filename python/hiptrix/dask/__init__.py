"""Runs a Hiptrix job with one Hiptrix worker on each Dask worker."""

import os
from importlib.util import find_spec
from typing import NoReturn

from .errors import BAD_INPUT, tell


def launch() -> NoReturn:
    """The `hiptrix-dask` command, which is installed even where Dask is not."""
    if os.name == "nt":
        tell("error: hiptrix-dask runs only on Unix")
        raise SystemExit(BAD_INPUT)
    if not all(map(find_spec, ("cryptography", "dask_jobqueue", "distributed"))):
        tell("error: hiptrix-dask needs Dask: install Hiptrix with its extra, as 'hiptrix[dask]'")
        raise SystemExit(BAD_INPUT)
    from .main import main

    main()
