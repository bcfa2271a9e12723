"""Asks the engine a question, and waits for its answer."""

import json
import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from . import _native
from ._options import arguments_of
from ._progress import Meter, Progress

# Python takes Ctrl-C only between two waits.
WAIT_MILLISECONDS = 100

log = logging.getLogger("hiptrix")


def ask(verb: str, options: Mapping[str, Any], *words: str, text: str = "") -> dict[str, Any]:
    """Gives the command's JSON. `text` is its standard input."""
    output = bytearray()
    follow(verb, options, words, text, output.extend)
    document: dict[str, Any] = json.loads(output)
    return document


def follow(
    verb: str,
    options: Mapping[str, Any],
    words: tuple[str, ...],
    text: str,
    take: Callable[[bytes], object],
) -> None:
    """Passes the command's output to `take` as it comes. Any exception stops the work."""
    options = dict(options)
    meter = Meter()
    progress = options.pop("progress", True)
    report = progress if callable(progress) else meter.show if progress else None
    question = _native.Question([verb, "--json", *arguments_of(options, *words)], text.encode())
    try:
        is_done = False
        while not is_done:
            is_done = question.wait(WAIT_MILLISECONDS) is not None
            _log_notes(question)
            if report and (now := question.take_progress()):
                report(Progress(*now))
            take(question.take_output())
    finally:
        _stop(question)
        meter.clear()


def _log_notes(question: _native.Question) -> None:
    for note in question.take_notes():
        log.warning("%s", note)


def _stop(question: _native.Question) -> None:
    """Returns once the work has let go of its store and its workers. It may have ended already."""
    question.cancel()
    with suppress(_native.InputError, _native.RunError):
        while question.wait(WAIT_MILLISECONDS) is None:
            pass
    _log_notes(question)
