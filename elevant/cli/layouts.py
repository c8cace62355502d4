"""The tables of the analyses, as people read them: rounded, and without what every row repeats."""

import sys
from collections.abc import Callable, Sequence
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING

from elevant.analysis.conventions import ALPHA
from elevant.cli.printing import (
    INTERVAL,
    Row,
    interval_text,
    note_unavailable,
    p_text,
)
from elevant.output.cells import NO_VALUE, Table, cell_text
from elevant.output.formats import Format, write_table

if TYPE_CHECKING:
    from elevant.result import Result

_SHARES = ("precision", "recall", "f1", "rate", "f1_without", "of detected", "of all")
_POINTS_OF_A_CURVE = 12
_RUN = itemgetter("experiment", "benchmark")


def comparison(a: str, b: str, benchmark: str) -> "Callable[[Result, Format], None]":
    def lay_out(result: "Result", form: Format) -> None:
        rows = list(result)
        named = [c for c in result.columns[: result.columns.index("a")] if c != "type_id"]
        if named[0] == "category":
            named.remove("metric")
        cells = [
            [
                *(row[column] for column in named),
                *(cell_text(row[side], is_percentage=True) for side in "ab"),
                *(_points(row["difference"]), interval_text(row, "+"), p_text(row["p_value"])),
            ]
            for row in rows
        ]
        figures = [f"{a} %", f"{b} %", "difference", INTERVAL, "p"]
        real = [y for y, row in enumerate(rows) if (row["p_value"] or 1) < ALPHA]
        what = {"rate": ": error rates", "conll": ": F1"}.get(
            rows[-1]["metric"] if rows else "", ""
        )
        table = Table(
            [*named, *figures],
            cells,
            best=[(y, len(named) + 2) for y in real],
            right=figures,
            title=f"{b} against {a} on {benchmark}{what}",
            remarks=["p has Holm's correction."] if "p_uncorrected" in result.columns else [],
        )
        write_table(table, form, sys.stdout)

    return lay_out


def changes(result: "Result", form: Format) -> None:
    rows = [row | {"kind": row["error_group"]} for row in result]
    counted = ["fixed", "broken", "shared"]
    is_coreference = any(row["error_group"] in ("recall", "precision") for row in rows)
    named = ["kind", "category"] if is_coreference else ["category"]
    total = dict.fromkeys(named, "") | {named[0]: "all"}
    _write(
        [*rows, total | {c: sum(row[c] for row in rows) for c in counted}], named + counted, form
    )


def overlap(result: "Result", form: Format) -> None:
    _write(list(result), [c for c in result.columns if c not in ("tp", "fp", "fn")], form)


def conventions(result: "Result", form: Format) -> None:
    short = {"P": "precision", "R": "recall", "F1": "f1"}
    short |= {"macro": "macro_f1", "GERBIL": "gerbil_macro_f1"}
    rows = [
        row
        | {name: cell_text(row[column], is_percentage=True) for name, column in short.items()}
        | {"gap": row["mentions"]}
        for row in result
    ]
    columns = ["measure", "entities", "tp", "fp", "fn", *short, "gap"]
    _write(rows, columns, form, f"{_title(rows[0])}, in %", list(short))


def gains(result: "Result", form: Format) -> None:
    note_unavailable(list(result), "category")
    rows = [row | {"gain": _points(row["gain"])} for row in result if row["errors"]]
    _write_by_run(rows, ["category", "errors", "f1", "f1_without", "gain"], form)


def curve(result: "Result", form: Format) -> None:
    """A few points of each curve, evenly spread, and the best."""
    rows = []
    for _, group in groupby(result, _RUN):
        points = list(group)
        last = len(points) - 1
        spread = {step * last // (_POINTS_OF_A_CURVE - 1) for step in range(_POINTS_OF_A_CURVE)}
        rows += [
            point | {"threshold": str(point["threshold"]), "": "best" if point["is_best"] else ""}
            for place, point in enumerate(points)
            if place in spread or point["is_best"]
        ]
    _write_by_run(rows, ["threshold", "tp", "fp", "fn", "precision", "recall", "f1", ""], form)


def candidates(result: "Result", form: Format) -> None:
    note_unavailable(list(result), "experiment")
    rows = [
        row
        | {"found": row["among_candidates"], "of detected": row["candidate_recall"]}
        | {"of all": row["overall_recall"]}
        for row in result
    ]
    columns = ["experiment", "benchmark", "detected", "found", "of detected", "of all"]
    _write(rows, columns, form, "Labels whose entity is among the candidates")


def resolver_scores(result: "Result", form: Format) -> None:
    """One resolver's metrics stand under each other. Several resolvers get a row of F1 each."""
    rows = list(result)
    runs = [list(group) for _, group in groupby(rows, _RUN)]
    if len(runs) <= 1:
        _write_by_run(rows, ["metric", "recall", "precision", "f1"], form)
        return
    wide = [run[0] | {row["metric"]: row["f1"] for row in run} for run in runs]
    wide.sort(key=lambda row: (row["benchmark"], -(row.get("conll") or 0)))
    metrics = list(dict.fromkeys(row["metric"] for row in rows))
    texts = [row | {m: cell_text(row.get(m), is_percentage=True) for m in metrics} for row in wide]
    _write(texts, ["experiment", "benchmark", *metrics], form, "Coreference: F1 %", metrics)


def resolver_errors(result: "Result", form: Format) -> None:
    hidden = ("experiment", "benchmark", "anaphor_type", "antecedent_type")
    _write_by_run(list(result), [column for column in result.columns if column not in hidden], form)


def _points(difference: float | None) -> str:
    return NO_VALUE if difference is None else f"{100 * difference:+z.1f}"


def _title(row: Row) -> str:
    return f"{row['experiment']} on {row['benchmark']}"


def _write_by_run(rows: list[Row], columns: list[str], form: Format) -> None:
    """In a terminal, a table for each experiment."""
    if form != Format.TABLE or not rows:
        _write(rows, ["experiment", "benchmark", *columns], form)
        return
    for place, (_, group) in enumerate(groupby(rows, _RUN)):
        sys.stdout.write("\n" if place else "")
        _write(members := list(group), columns, form, _title(members[0]))


def _write(
    rows: list[Row],
    columns: Sequence[str],
    form: Format,
    title: str | None = None,
    right: Sequence[str] = ("gain",),
) -> None:
    cells = [[row[column] for column in columns] for row in rows]
    write_table(Table(columns, cells, _SHARES, right=right, title=title), form, sys.stdout)
