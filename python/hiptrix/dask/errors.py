"""Hiptrix's exit codes, which the launcher shares."""

import sys

BAD_INPUT = 2
FAILURE = 3
INTERRUPTED = 130


class LaunchError(Exception):
    def __init__(self, message: str, exit_code: int = FAILURE) -> None:
        super().__init__(message, exit_code)
        self.message = message
        self.exit_code = exit_code


def tell(message: str) -> None:
    """Standard output is kept for the result."""
    print(message, file=sys.stderr, flush=True)
