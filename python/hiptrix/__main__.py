"""The `hiptrix` command."""

import os
import signal
import sys
from typing import NoReturn

from . import _native


def main() -> NoReturn:
    # Rust's start-up does this too, or the first file to be opened would stand for a closed stream.
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(spare, True)
    os.close(spare)
    # Python's own handler would only note Ctrl-C, for a time when Python runs again.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.main(sys.argv[1:]))


if __name__ == "__main__":
    main()
