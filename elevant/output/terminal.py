"""Tables that fit the terminal. Text wraps, and nothing is ever cut off."""

import os
import shutil
from typing import TextIO

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from elevant.output.cells import Table

GAP = 2
# Text is not wrapped narrower than this. A table that still does not fit is shown row by row.
_NARROWEST = 12
_UNBOUNDED = 100_000
_RULE_UNDER_HEADER = box.Box("    \n    \n ─  \n    \n    \n    \n    \n    \n")


def window_width(file: TextIO) -> int:
    """A pipe or a file has no window, unless COLUMNS gives it one."""
    if file.isatty() or "COLUMNS" in os.environ:
        return shutil.get_terminal_size().columns
    return _UNBOUNDED


def console_for(file: TextIO) -> Console:
    return Console(file=file, width=window_width(file), markup=False, emoji=False, highlight=False)


def print_table(table: Table, file: TextIO) -> None:
    console = console_for(file)
    headers, rows, numeric = table.headers(), table.texts(), table.numeric_columns()
    if table.title:
        console.print(Text(table.title, style="bold"))
    natural = [max(map(cell_len, column)) for column in zip(headers, *rows, strict=True)]
    widths = _fitted(natural, numeric, console.width)
    if widths is None:
        _print_records(console, headers, rows)
        return
    drawn = RichTable(box=_RULE_UNDER_HEADER, show_edge=False, padding=(0, 1, 0, 0), pad_edge=False)
    for header, width, is_number in zip(headers, widths, numeric, strict=True):
        drawn.add_column(
            header, width=width, justify="right" if is_number else "left", overflow="fold"
        )
    best = set(table.best)
    for y, row in enumerate(rows):
        drawn.add_row(*(Text(cell, "bold" if (y, x) in best else "") for x, cell in enumerate(row)))
    console.print(drawn)


def _fitted(natural: list[int], numeric: list[bool], window: int) -> list[int] | None:
    """Cap the text columns at the largest width that fits."""
    room = window - GAP * (len(natural) - 1)
    for cap in range(min(max(*natural, _NARROWEST), window), _NARROWEST - 1, -1):
        widths = [
            w if is_number else min(w, cap) for w, is_number in zip(natural, numeric, strict=True)
        ]
        if sum(widths) <= room:
            return widths
    return None


def _print_records(console: Console, headers: list[str], rows: list[list[str]]) -> None:
    drawn = RichTable.grid(padding=(0, GAP))
    drawn.add_column(style="dim", overflow="fold")
    drawn.add_column(overflow="fold")
    for row in rows or [[""] * len(headers)]:
        for header, cell in zip(headers, row, strict=True):
            drawn.add_row(header, cell)
        drawn.add_row()
    console.print(drawn)
