"""Runs a Hiptrix job with one Hiptrix worker on each Dask worker."""
