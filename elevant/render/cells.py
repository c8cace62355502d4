"""Values as text for people."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, TextIO

from elevant.core.result import Kind, Row

NO_VALUE = "-"
NOT_AVAILABLE = "not available"
MARK = "†"
TIED = f"{MARK} cannot be told from the best (p ≥ 0.05, with Holm's correction)"

# Users' text must not move the cursor or reorder the line that it stands in.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


@dataclass
class Table:
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]
    #: Columns of fractions that people read as percentages.
    percentages: Collection[str] = ()
    #: The (row, column) positions of the best values, which are shown in bold.
    best: Collection[tuple[int, int]] = ()
    #: Columns of text that line up on the right, as numbers do.
    right: Collection[str] = ()
    title: str | None = None
    #: The (row, column) positions of values that get a dagger, which a remark explains.
    marked: Collection[tuple[int, int]] = ()
    #: Lines that stand under the table in the formats for people.
    remarks: Sequence[str] = ()
    #: How each column's values are rounded, as in a Result.
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    #: What people read in the place of a column's name.
    headings: Mapping[str, str] = field(default_factory=dict)
    #: False where the title says that the figures are percentages.
    has_units: bool = True
    #: What follows ± at each (row, column) position.
    spreads: Mapping[tuple[int, int], str] = field(default_factory=dict)

    def add_spreads(self, texts: list[list[str]], sign: str, blank: Callable[[str], str]) -> None:
        """A value without a spread is followed by as much space, so that the values line up."""
        for x, other in {x: spread for (_, x), spread in self.spreads.items()}.items():
            for y, row in enumerate(texts):
                spread = self.spreads.get((y, x))
                row[x] += blank(sign + other) if spread is None else sign + spread

    def headers(self) -> list[str]:
        return [
            printable(self.headings.get(name, name)) + " %" * (kind == "share" and self.has_units)
            for name, kind in zip(self.columns, self._kinds(), strict=True)
        ]

    def texts(self) -> list[list[str]]:
        kinds = self._kinds()
        return [list(map(cell_text, row, kinds)) for row in self.rows]

    def numeric_columns(self) -> list[bool]:
        return [
            name in self.right
            or kind not in ("text", "flag")
            or any(_is_number(row[place]) for row in self.rows)
            for place, (name, kind) in enumerate(zip(self.columns, self._kinds(), strict=True))
        ]

    def _kinds(self) -> list[Kind]:
        return [
            "share" if c in self.percentages else self.kinds.get(c, "text") for c in self.columns
        ]


def best_value(values: Iterable[float], lowest: bool = False) -> float | None:
    """The value whose cells are bold, rounded to 12 places. Among equals nothing stands out."""
    distinct = {round(value, 12) for value in values}
    return (min if lowest else max)(distinct) if len(distinct) > 1 else None


def tenths(value: float, sign: str = "") -> str:
    """Equal figures read alike: an F1 of 36.25000000000001 rounds as a precision of 36.25 does."""
    return f"{round(value, 9):{sign}z.1f}"


def interval_text(row: Row, sign: str = "") -> str:
    if row["ci_low"] is None:
        return NO_VALUE
    return f"[{tenths(100 * row['ci_low'], sign)}, {tenths(100 * row['ci_high'], sign)}]"


def printable(text: str) -> str:
    return _CONTROLS.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def write_text(text: str, file: TextIO) -> None:
    """A file or a pipe gets it as it is. A terminal gets nothing that it would act on."""
    if file.isatty():
        text = "".join(
            printable(part) if part not in "\t\n" else part for part in re.split("([\t\n])", text)
        )
    file.write(text)


def cell_text(value: Any, kind: Kind = "text") -> str:
    if value is None:
        return NO_VALUE
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        if kind in ("share", "difference"):
            return tenths(value * 100, "+" if kind == "difference" else "")
        if kind == "p":
            return f"{value:.4f}"
        return f"{value:.2g}" if 0 < abs(value) < 0.001 else str(round(value, 4))
    if isinstance(value, list):
        return ", ".join(map(cell_text, value))
    return printable(str(value))


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)
