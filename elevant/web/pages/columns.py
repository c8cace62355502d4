"""What a results table is made of: columns in groups, each reading one view."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

from elevant.core.result import Row
from elevant.questions.board import Source
from elevant.questions.experiments import Experiment
from elevant.questions.tasks import Task
from elevant.questions.unavailable import cure
from elevant.render.html import DASH, number, p_value, percent


@dataclass(frozen=True)
class Column:
    key: str
    label: str
    #: Its name outside its group, as in a chart or a download.
    title: str
    #: Where its figures come from, and which item there it is. Resampled figures have no source.
    source: Source | None
    item: str
    #: The source's column to show.
    figure: str
    tip: Callable[[Row], str]
    #: The page behind a cell, and its arguments besides the experiment's.
    path: str | None = None
    arguments: Mapping[str, Any] = field(default_factory=dict)
    description: str = ""
    example: Markup | None = None
    lower_is_better: bool = False
    is_share: bool = True
    #: It is shaded, and its best is bold.
    is_ranked: bool = True

    @property
    def short_name(self) -> str:
        """For programs. A type's id alone says little."""
        return f"{self.key} ({self.label})" if "type" in self.arguments else self.key

    def value(self, row: Row | None) -> float | None:
        """0 errors out of 0 is no figure."""
        if row is None or (self.figure == "errors" and not row["errors"] and row["total"] == 0):
            return None
        value: float | None = row[self.figure]
        return value

    def text(self, value: float | None) -> str:
        if self.figure == "p_value":
            return p_value(value)
        if self.figure == "articles_per_second" and value is not None:
            return f"{value:,.{2 if value < 10 else 0}f}"
        return percent(value) if self.is_share else number(value)


@dataclass(frozen=True)
class Group:
    key: str
    label: str
    columns: Sequence[Column]
    is_default: bool = False


@dataclass(frozen=True)
class Board:
    """All that the table of one task can show."""

    task: Task
    runs: Sequence[Experiment]
    groups: Sequence[Group]
    main: Column
    #: The switches that its columns obey, each with its label and the names of its choices.
    switches: Mapping[str, tuple[str, Mapping[str, str]]]
    tree: str | None = None
    #: What the table is sorted by at first, if not by `main`.
    leading: Column | None = None


def errors_column(view: str, by: str, name: str, as_rates: bool) -> Column:
    return Column(
        f"{by}.{name}",
        name,
        name,
        Source(view, by),
        name,
        "rate" if as_rates else "errors",
        rate_tip,
        "/-/mentions",
        {"category": name},
        lower_is_better=True,
        is_share=as_rates,
    )


def score_tip(row: Row) -> str:
    if row["tp"] is None:
        return unavailable(row.get("note"))
    lines = [
        " · ".join(f"{name.upper()} {number(row[name])}" for name in ("tp", "fp", "fn")),
        f"{number(row['tp'] + row['fn'])} labels",
        ratios_line(row),
    ]
    return "\n".join([*lines, unavailable(row.get("note"))] if row.get("note") else lines)


def ratios_line(row: Row) -> str:
    names = {"Precision": "precision", "Recall": "recall", "F1": "f1"}
    return " · ".join(f"{label} {percent(row[name])}" for label, name in names.items())


def rate_tip(row: Row) -> str:
    if row["errors"] is None:
        return unavailable(row.get("note"))
    rate = DASH if row["rate"] is None else f"{percent(row['rate'])}%"
    errors = "error" if row["errors"] == 1 else "errors"
    return f"{number(row['errors'])} {errors} out of {number(row['total'])}\nRate {rate}"


def unavailable(note: str | None) -> str:
    note = note or "not available"
    return f"{note[0].upper()}{note[1:]}. {cure(note)}".strip()
