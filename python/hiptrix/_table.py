"""Lists of results, as tables that keep every digit."""

from collections.abc import Iterable
from dataclasses import MISSING, fields, is_dataclass
from html import escape
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeVar, get_origin, overload

if TYPE_CHECKING:
    import pandas
    import polars

Row = TypeVar("Row")
ROWS_SHOWN = 30


class Table(list[Row]):
    """A list of results of one type. In a data frame, `facts` become columns of their own."""

    def __init__(self, rows: Iterable[Row] = (), kind: type[Row] | None = None) -> None:
        """`kind` gives the columns of a table with no row."""
        super().__init__(rows)
        self._kind = kind

    @overload
    def __getitem__(self, index: SupportsIndex) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> "Table[Row]": ...
    def __getitem__(self, index: SupportsIndex | slice) -> "Row | Table[Row]":
        if isinstance(index, slice):
            return Table(super().__getitem__(index), self._kind)
        return super().__getitem__(index)

    def to_pandas(self) -> "pandas.DataFrame":
        import pandas

        # Left to itself, pandas makes floats of whole numbers if one of them is missing.
        kinds = {0: None, 64: "Int64", 128: "object"}
        columns = self._columns().items()
        return pandas.DataFrame(
            {name: pandas.Series(values, dtype=kinds[_bits(values)]) for name, values in columns}
        )

    def to_polars(self) -> "polars.DataFrame":
        import polars

        kinds = {0: None, 64: polars.Int64, 128: polars.UInt128}
        columns = self._columns().items()
        return polars.DataFrame(
            [polars.Series(name, values, dtype=kinds[_bits(values)]) for name, values in columns]
        )

    def _columns(self) -> dict[str, list[Any]]:
        """Leaves out the optional fields that no row has, and the tables inside rows."""
        rows = [_cells(row) for row in self]
        kind: Any = self._kind
        required = (field for field in (fields(kind) if kind else ()) if field.default is MISSING)
        always = [field.name for field in required if get_origin(field.type) is not Table]
        names = dict.fromkeys([*(name for row in rows for name in row), *always])
        return {name: [row.get(name) for row in rows] for name in names}

    def _repr_html_(self) -> str:
        columns = self[:ROWS_SHOWN]._columns()
        shown = {
            name: cells for name, cells in columns.items() if name not in ("version", "command")
        }
        rows = [_html_row("td", cells) for cells in zip(*shown.values(), strict=True)]
        caption = f"<caption>{len(rows)} of {len(self):,} rows</caption>" * (len(rows) < len(self))
        return f"<table>{caption}{_html_row('th', shown)}{''.join(rows)}</table>"

    def _repr_pretty_(self, printer: Any, _is_cycle: bool) -> None:
        """A notebook saves this text beside the table."""
        printer.text(f"Table of {len(self):,} rows")
        for row in self[:ROWS_SHOWN]:
            printer.text(f"\n{row!r}")


def _cells(result: Any) -> dict[str, Any]:
    cells = {}
    for field in fields(result):
        value = getattr(result, field.name)
        if is_dataclass(value):
            cells.update(_cells(value))
        elif value is not None and not isinstance(value, Table):
            cells[field.name] = value
    return cells


def _bits(column: list[Any]) -> int:
    """Gives the width of integer that holds a column's sum, or 0 if it has no whole numbers."""
    numbers = [value for value in column if type(value) is int]
    return 0 if not numbers else 64 if sum(numbers) < 2**63 else 128


def _html_row(tag: str, cells: Iterable[object]) -> str:
    texts = ("" if cell is None else escape(str(cell)) for cell in cells)
    return "<tr>" + "".join(f"<{tag}>{text}</{tag}>" for text in texts) + "</tr>"
