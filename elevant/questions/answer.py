"""What every question ends with: its rows become a Result, with the caveats of their runs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from elevant.core.chart import Chart
from elevant.core.result import Kind, Result, Row, Run
from elevant.core.wording import quoted
from elevant.questions.resolver_rules import resolver_remarks
from elevant.questions.runs import selected_runs
from elevant.questions.selection import Selection
from elevant.questions.signatures import signatures
from elevant.questions.tasks import Task, runs_by_task
from elevant.questions.unavailable import named
from elevant.store.reader import Reader

_SHARES = (
    *("precision", "recall", "f1", "rate", "coverage", "f1_without", "a", "b", "ci_low", "ci_high"),
    *("macro_precision", "macro_recall", "macro_f1", "gerbil_macro_f1"),
    *("candidate_recall", "overall_recall"),
    *("accuracy", "mrr", "retrieved", "accuracy_if_retrieved"),
)
#: A column of one name holds the same kind of value in every answer.
KINDS: dict[str, Kind] = {
    **dict.fromkeys(_SHARES, "share"),
    **dict.fromkeys(("difference", "gain"), "difference"),
    **dict.fromkeys(("p_value", "p_uncorrected"), "p"),
}


class Export(NamedTuple):
    """The files that were written, and what their reader must know."""

    paths: list[Path]
    caveats: list[str]
    notes: list[str]


def answer(
    reader: Reader,
    selection: Selection,
    rows: str | Result,
    layout: str = "rows",
    *,
    task: Task = "linking",
    title: str = "",
    plot: Callable[[Result], Chart] | None = None,
    settings: str = "",
    caveats: Sequence[str] = (),
    notes: Sequence[str] = (),
    of_errors: bool = False,
    tree: str | None = None,
) -> Result:
    """`rows` is a query or its result, about the selected experiments that do `task`.

    `settings` goes into the signature. `of_errors` says that the rows count the edges of `tree`,
    or of the default trees.
    """
    runs, doubts, rules = remarks(reader, selection, task, of_errors, tree)
    exact = Selection(runs=[(run.experiment, run.benchmark) for run in runs])
    settings = ",".join(filter(None, [settings, tree and f"tree={tree}"]))
    return replace(
        reader.query(rows) if isinstance(rows, str) else rows,
        caveats=[*doubts, *caveats],
        notes=[*rules, *notes],
        runs=runs,
        _layout=layout,
        _title=title,
        _kinds=KINDS,
        _plot=plot,
        _signatures=cache(lambda: signatures(reader, settings, exact)),
    )


def remarks(
    reader: Reader,
    selection: Selection,
    task: Task,
    of_errors: bool = False,
    tree: str | None = None,
) -> tuple[list[Run], list[str], list[str]]:
    """The selected runs that do the task, their caveats, and notes on how they are scored."""
    runs = selected_runs(reader, selection, task)
    if not runs:
        return runs, [_why_none(reader, selection, task)], []
    if task == "linking":
        return runs, list(linker_caveats(reader, selection).values()), []
    return runs, *resolver_remarks(reader, selection, of_errors, tree)


def computed(reader: Reader, types: Mapping[str, str], rows: Sequence[Row], sql: str) -> Result:
    """Rows that were worked out from those of `sql`. `types` names the columns, in order."""
    columns = ", ".join(f'unnest(?::{kind}[]) AS "{name}"' for name, kind in types.items())
    values = [[row[name] for row in rows] for name in types]
    return replace(reader.query(f"SELECT {columns}", values), sql=sql)


def first_rows(reader: Reader, sql: str, limit: int | None, noun: str) -> tuple[Result, list[str]]:
    """The start of a list, and a note if that is not all. There may be millions."""
    rows = reader.query(sql if limit is None else f"{sql} LIMIT {int(limit)}")
    found = rows._count()
    total = reader.query(f"SELECT count(*) FROM ({sql})").rows[0][0] if found == limit else found
    if total > found:
        return rows, [f"this lists {found:,} of {total:,} {noun}. See all with --limit 0."]
    return rows, [] if total else [f"there are no such {noun}."]


def linker_caveats(reader: Reader, selection: Selection) -> dict[str, str]:
    """One for each kind, however many experiments have it."""
    found = reader.query(
        f"FROM caveats WHERE {selection.condition(reader)} ORDER BY kind, benchmark, experiment"
    )
    said = {}
    for kind, (first, *others) in groupby(found, itemgetter("kind")):
        names = named((row["experiment"], row["benchmark"]) for row in others)
        likewise = f' Likewise {names}, as `elevant sql "FROM caveats"` shows.' if others else ""
        said[kind] = f"{first['experiment']} on {first['benchmark']} {first['caveat']}.{likewise}"
    return said


def has_kb(reader: Reader) -> bool:
    return bool(reader.query("FROM entities LIMIT 1").rows)


def _why_none(reader: Reader, selection: Selection, task: Task) -> str:
    """Why no selected experiment does the task."""
    for other, runs in runs_by_task(reader, selection).items():
        if runs:
            return f"this is for {task} experiments, and you chose only {other}: {named(runs)}."
    if not reader.query("FROM experiments LIMIT 1").rows:
        return "this workspace has no experiment yet. Add one with `elevant add-experiment`."
    filters = {"--experiment": selection.experiment, "--benchmark": selection.benchmark}
    given = "".join(f" {flag} {quoted(text)}" for flag, text in filters.items() if text)
    return f"no experiment matches{given}. `elevant list` shows what the workspace holds."
