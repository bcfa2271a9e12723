"""Signs of life from long work: a bar in a notebook, and a line on a terminal."""

import sys
import time
from dataclasses import dataclass
from datetime import timedelta
from html import escape
from typing import Any

# Shorter work needs no bar.
QUIET_SECONDS = 1.0


@dataclass(frozen=True)
class Progress:
    """How much of the stage under way is done, and a forecast for the whole job if there is one."""

    stage: str
    done: int
    total: int
    unit: str
    seconds_left: float | None

    def __str__(self) -> str:
        text = f"{self.stage}: {self.done:,} of {self.total:,} {self.unit}"
        if self.seconds_left is None:
            return text
        return f"{text}, about {timedelta(seconds=round(self.seconds_left))} left"


def _is_in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


class Meter:
    def __init__(self) -> None:
        self._began = time.monotonic()
        self._display: Any = None
        self._width = 0

    def show(self, now: Progress) -> None:
        if time.monotonic() - self._began < QUIET_SECONDS:
            return
        if _is_in_notebook():
            from IPython.display import DisplayHandle

            bar = f'<progress value="{now.done}" max="{now.total or 1}"></progress>'
            content = {"text/html": f"{bar} {escape(str(now))}", "text/plain": str(now)}
            if self._display is None:
                self._display = DisplayHandle()
                self._display.display(content, raw=True)
            else:
                self._display.update(content, raw=True)
        elif sys.stderr is not None and sys.stderr.isatty():
            self._overwrite(str(now))

    def clear(self) -> None:
        if self._display is not None:
            self._display.update({"text/html": "", "text/plain": ""}, raw=True)
        if self._width:
            self._overwrite("")

    def _overwrite(self, text: str) -> None:
        print(text.ljust(self._width), end="\r", file=sys.stderr, flush=True)
        self._width = len(text)
