"""Each answer's rows as people read them: rounded, and without what every row repeats.

A layout takes a result and the terminal's width, which is None for a document.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from itertools import groupby
from operator import itemgetter

from elevant.core.result import ALPHA, Result, Row
from elevant.render import breakdowns, pivots
from elevant.render.cells import MARK, NOT_AVAILABLE, TIED, Table, best_value, interval_text
from elevant.render.tables import RUN, by_run, table_of

_INTERVAL, _SPEED = "95% interval", "articles/s"
_IN_THE_TITLE = ("measure", "entities", "average", "metric", "match", "singletons", "note")
_SHORT = {
    "P": "precision",
    "R": "recall",
    "F1": "f1",
    "macro": "macro_f1",
    "GERBIL": "gerbil_macro_f1",
}
_POINTS_OF_A_CURVE = 12
_WIDTH_OF_CONVENTIONS = 125


def plain(result: Result, width: int | None) -> list[Table]:
    """People are spared the numerators and denominators of an answer's figures."""
    hidden = ("numerator", "denominator") if result._layout == "figures" else ()
    return [table_of(result, list(result), [c for c in result.columns if not c.endswith(hidden)])]


def scores(result: Result, width: int | None) -> list[Table]:
    """One row an experiment, with the best F1 of each benchmark in bold."""
    rows, columns = list(result), [c for c in result.columns if c not in _IN_THE_TITLE]
    if "coverage" in columns and all(row["coverage"] == 1 for row in rows):
        columns.remove("coverage")
    if "ci_low" in columns:
        columns = [column for column in columns if column not in ("tp", "fp", "fn")]
        columns[columns.index("ci_low") : columns.index("is_tied_with_best") + 1] = [_INTERVAL, "p"]
        rows = [row | {_INTERVAL: interval_text(row), "p": row["p_value"]} for row in rows]
    if "articles_per_second" in columns:
        columns[columns.index("articles_per_second")] = _SPEED
        for row in rows:
            speed = row["articles_per_second"]
            row[_SPEED] = None if speed is None else f"{speed:.1f}"
    best = []
    if result._layout == "accuracy":
        # Where the mentions are given, papers call recall accuracy.
        columns.insert(2, "accuracy")
        rows = [row | {"accuracy": row["recall"]} for row in rows]
        rows.sort(key=lambda row: (row["benchmark"], -(row["accuracy"] or 0)))
        best = [(y, 2) for y in best_rows(result, rows, "accuracy")]
    x = columns.index("f1")
    best += [(y, x) for y in best_rows(result, rows, "f1")]
    tied = [(y, x) for y, r in enumerate(rows) if r.get("is_tied_with_best") and r["p_value"]]
    rows = [row | {"f1": NOT_AVAILABLE} if row.get("note") else row for row in rows]
    table = table_of(
        result,
        rows,
        columns,
        {"accuracy": "share", "p": "p", _INTERVAL: "number", _SPEED: "number"},
    )
    return [replace(table, best=best, marked=tied, remarks=[TIED] * bool(tied))]


def resolver_scores(result: Result, width: int | None) -> list[Table]:
    """One resolver's metrics stand under each other. Several resolvers get a row of F1 each."""
    rows = list(result)
    runs = [list(group) for _, group in groupby(rows, RUN)]
    if len(runs) <= 1:
        return by_run(result, rows, ["metric", "recall", "precision", "f1"], width)
    wide = [run[0] | {row["metric"]: row["f1"] for row in run} for run in runs]
    wide.sort(key=lambda row: (row["benchmark"], -(row.get("conll") or 0)))
    # A CorefUD benchmark has more metrics than another, and so gives their order.
    metrics = list(dict.fromkeys(row["metric"] for row in max(runs, key=len) + rows))
    table = table_of(
        result, wide, ["experiment", "benchmark", *metrics], dict.fromkeys(metrics, "share")
    )
    best = [(y, x) for x, m in enumerate(metrics, start=2) for y in best_rows(result, wide, m)]
    return [replace(table, best=best, title="Coreference: F1 %", has_units=False)]


def best_rows(result: Result, rows: list[Row], column: str) -> list[int]:
    """The places of each benchmark's highest values. An oracle is never the best."""
    oracles = {(run.experiment, run.benchmark) for run in result.runs if run.is_oracle}
    rivals: dict[str, dict[int, float]] = defaultdict(dict)
    for y, row in enumerate(rows):
        if RUN(row) not in oracles and row.get(column) is not None:
            rivals[row["benchmark"]][y] = round(row[column], 12)
    return [y for of in rivals.values() for y in of if of[y] == best_value(of.values())]


def comparison(result: Result, width: int | None) -> list[Table]:
    """In a terminal, a breakdown on several benchmarks has a table for each."""
    named = [c for c in result.columns[: result.columns.index("a")] if c != "type_id"]
    is_split = width is not None and "benchmark" in named and len(named) > 2
    hidden = ["metric"] * ("category" in named) + ["benchmark"] * is_split
    named = [column for column in named if column not in hidden]
    every = [row | {_INTERVAL: interval_text(row, "+"), "p": row["p_value"]} for row in result]
    what = {"rate": ": error rates", "conll": ": F1"}.get(every[-1]["metric"] if every else "", "")
    columns, tables = [*named, "a", "b", "difference", _INTERVAL, "p"], []
    shown = "title" if width is None else "name"
    for benchmark, rows in _by_benchmark(every, is_split):
        table = table_of(result, rows, columns, {"p": "p", _INTERVAL: "number"})
        table.headings = {x: side[shown] for x, side in zip("ab", result._detail, strict=True)}
        table.best = [(y, len(named) + 2) for y, row in enumerate(rows) if (row["p"] or 1) < ALPHA]
        table.title = result.title + f", {benchmark}" * bool(benchmark) + what
        tables.append(table)
    if "p_uncorrected" in result.columns:
        tables[-1].remarks = ["p has Holm's correction, and the intervals have none."]
    return tables


def changes(result: Result, width: int | None) -> list[Table]:
    rows = [row | {"kind": row["error_group"]} for row in result]
    counted = ["fixed", "broken", "shared"]
    is_coreference = any(row["error_group"] in ("recall", "precision") for row in rows)
    named = ["kind", "category"] if is_coreference else ["category"]
    total: Row = dict.fromkeys(named, "") | {named[0]: "all"}
    total |= {column: sum(row[column] for row in rows) for column in counted}
    return [table_of(result, [*rows, total], named + counted)]


def overlap(result: Result, width: int | None) -> list[Table]:
    columns = [column for column in result.columns if column not in ("tp", "fp", "fn")]
    return [table_of(result, list(result), columns)]


def conventions(result: Result, width: int | None) -> list[Table]:
    """A narrow terminal gets the names in a table of their own."""
    named, figures = ["measure", "entities"], ["tp", "fp", "fn", *_SHORT.values(), "mentions"]
    is_narrow = width is not None and width < _WIDTH_OF_CONVENTIONS
    parts = [figures, ["known_as"]] if is_narrow else [[*figures, "known_as"]]
    headings = {column: short for short, column in _SHORT.items()}
    headings |= {"mentions": "gap", "known_as": "in papers"}
    tables = [
        replace(table_of(result, list(result), named + part), headings=headings, has_units=False)
        for part in parts
    ]
    tables[0].remarks = [
        "P, R and F1 are micro averages: every mention counts alike.",
        "macro and GERBIL are the mean of the articles' F1: every article counts alike.",
        "An article with no label and no prediction scores 0 in macro, and 1 in GERBIL.",
        "For the macro average over benchmarks, use results --pivot.",
        "The gap is a number of mentions. List them with --show MEASURE.",
    ]
    return [tables[0], *(replace(table, title=None) for table in tables[1:])]


def gains(result: Result, width: int | None) -> list[Table]:
    rows = [row for row in result if row["errors"]]
    tables = by_run(result, rows, ["category", "errors", "f1", "f1_without", "gain"], width)
    overlapping = {row["category"] for row in rows if not row["is_disjoint"]}
    for table in tables:
        named, x = table.columns.index("category"), table.columns.index("gain")
        table.marked = [(y, x) for y, row in enumerate(table.rows) if row[named] in overlapping]
    if rows:
        tables[-1].remarks = [
            "Each gain is in points of F1, if that category's errors were mended."
        ]
        tables[-1].remarks += [f"{MARK} these errors count in another category too"] * bool(
            overlapping
        )
    return tables


def curve(result: Result, width: int | None) -> list[Table]:
    """A few points of each curve, evenly spread, and the best."""
    rows = []
    for _, group in groupby(result, RUN):
        points = list(group)
        last = len(points) - 1
        spread = {step * last // (_POINTS_OF_A_CURVE - 1) for step in range(_POINTS_OF_A_CURVE)}
        rows += [
            point
            | {
                "threshold": str(point["threshold"]),
                "": "best on test data" if point["is_best"] else "",
            }
            for place, point in enumerate(points)
            if place in spread or point["is_best"]
        ]
    columns = ["threshold", "tp", "fp", "fn", "precision", "recall", "f1", ""]
    return by_run(result, rows, columns, width)


def candidates(result: Result, width: int | None) -> list[Table]:
    headings = {
        "among_candidates": "found",
        "candidate_recall": "of detected",
        "overall_recall": "of all",
    }
    table = table_of(result, list(result), ["experiment", "benchmark", "detected", *headings])
    return [replace(table, headings=headings)]


def ranks(result: Result, width: int | None) -> list[Table]:
    """In a terminal, a table for each benchmark."""
    figures = [column for column in result.columns[3:] if column != "note"]
    headings = {c: c.replace("recall_at_", "R@") for c in figures if c.startswith("recall_at_")}
    headings |= {"mrr": "MRR", "retrieved": "R@all", "accuracy_if_retrieved": "if retrieved"}
    named = ["experiment", *["benchmark"] * (width is None), "labels"]
    tables = []
    for benchmark, rows in _by_benchmark(list(result), width is not None):
        table = table_of(result, rows, named + figures)
        table.title = f"Accuracy and ranks{benchmark and ' on '}{benchmark}, in %"
        placed = enumerate(figures, len(named))
        table.best = [(y, x) for x, name in placed for y in best_rows(result, rows, name)]
        tables.append(replace(table, headings=headings, has_units=False))
    tables[-1].remarks = [
        "R@k is the share of labels whose entity is among the first k candidates.",
        '"if retrieved" is the accuracy on the labels whose entity is a candidate.',
    ]
    return tables


def _by_benchmark(rows: list[Row], is_split: bool) -> list[tuple[str, list[Row]]]:
    if not (is_split and rows):
        return [("", rows)]
    return [(name, list(group)) for name, group in groupby(rows, itemgetter("benchmark"))]


#: A result that names none of these is laid out by `plain`.
LAYOUTS: dict[str, Callable[[Result, int | None], list[Table]]] = {
    "scores": scores,
    "accuracy": scores,
    "ranks": ranks,
    "pivot": pivots.of_pivot,
    "resolver_scores": resolver_scores,
    "breakdown": breakdowns.of_linkers,
    "slices": breakdowns.of_slices,
    "resolver_errors": breakdowns.of_resolvers,
    "comparison": comparison,
    "changes": changes,
    "overlap": overlap,
    "conventions": conventions,
    "gains": gains,
    "curve": curve,
    "candidates": candidates,
}
