"""Turns the command's JSON, in which counts are strings, into results, by their declared types."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

from ._table import Table

Result = TypeVar("Result")


def read(kind: type[Result], document: dict[str, Any]) -> Result:
    result: Result = _reader(kind)(document)
    return result


def _make_reader(kind: Any) -> Callable[[Any], Any]:
    container = get_origin(kind)
    if container is Literal:
        return str
    if container in (Union, UnionType):
        # The other choice is None, which is each such field's default.
        return _reader(get_args(kind)[0])
    if container is not None:
        read_item = _reader(get_args(kind)[0])
        if container is Table:
            return lambda rows: Table(map(read_item, rows), get_args(kind)[0])
        return lambda items: list(map(read_item, items))
    make: Callable[..., Any] = getattr(kind, "__supertype__", kind)
    if not is_dataclass(kind):
        return make
    readers = [(field.name, _reader(field.type)) for field in fields(kind)]
    return lambda document: make(
        **{name: read(document[name]) for name, read in readers if document.get(name) is not None}
    )


_reader: Callable[[Any], Callable[[Any], Any]] = cache(_make_reader)
