"""The chart of each table."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import Any

from elevant.output.charts import Bar, Chart, Line
from elevant.result import Result

Row = dict[str, Any]

_ITEMS = ("category", "type", "mention_type", "error_group", "error_type", "metric")


def of_results(result: Result) -> Chart:
    """A bar for each experiment or, in a breakdown, a group of bars for each item."""
    if "maximum" in result.columns:
        return of_type_pairs(result)
    figure, label = next(
        pair
        for pair in (
            ("errors", "errors"),
            ("candidate_recall", "candidate recall (%)"),
            ("f1", "F1 (%)"),
        )
        if pair[0] in result.columns
    )
    rows = [row for row in result if row[figure] is not None]
    item = None if "ci_low" in result.columns else _item(result)
    if item is not None:
        used = {(row["benchmark"], row[item]) for row in rows if row[figure] or row.get("fn")}
        rows = [row for row in rows if (row["benchmark"], row[item]) in used]
    return _bars(
        label,
        (
            (
                row["benchmark"],
                Bar(
                    row[item or "experiment"],
                    row[figure] * (1 if figure == "errors" else 100),
                    row["experiment"] if item else "",
                    _interval(row),
                ),
            )
            for row in rows
        ),
    )


def of_type_pairs(result: Result) -> Chart:
    """A resolver's errors by the types of anaphor and antecedent, beside the most possible."""
    totals: Counter[tuple[str, str]] = Counter()
    for row in result:
        totals[row["kind"], row["category"]] += row["errors"]
    rows = sorted(result, key=lambda row: -totals[row["kind"], row["category"]])
    rows.sort(key=itemgetter("benchmark", "kind"), reverse=True)
    return _bars(
        "errors",
        (
            (
                f"{row['benchmark']}: {row['kind']} errors",
                Bar(
                    row["category"],
                    row["errors"],
                    row["experiment"],
                    maximum=row["maximum"],
                    text=f"{row['errors']:,} of {row['maximum'] or 0:,}",
                ),
            )
            for row in rows
        ),
        "anaphor-antecedent",
    )


def of_comparison(result: Result, title: str) -> Chart:
    """By type, the chart has F1 alone."""
    item = _item(result) or "metric"
    rows = [
        row
        for row in result
        if row["difference"] is not None and (item == "metric" or row["metric"] in ("f1", "rate"))
    ]
    what = {"metric": "", "category": " in error rate"}.get(item, " in F1")
    bars = [
        Bar(
            row[item],
            100 * row["difference"],
            interval=_interval(row),
            text=f"{100 * row['difference']:+z.1f} (p = {row['p_value']:.2g})",
        )
        for row in rows
    ]
    return Chart(f"difference{what} (points), with its 95% interval", {title: bars})


def of_changes(result: Result, title: str) -> Chart:
    return _bars(
        "errors",
        (
            (
                f"{title}: {row['error_group']}" if row["error_group"] in _KINDS else title,
                Bar(row["category"], row[change], change),
            )
            for row in result
            for change in ("fixed", "broken", "shared")
        ),
    )


def of_overlap(result: Result, title: str) -> Chart:
    rows = [row for row in result if row["errors"] is not None]
    ideal = [f"; ideal combination: F1 {100 * (r['f1'] or 0):.1f}" for r in result if r not in rows]
    parts = {"errors": "all", "common": "common to all", "unique": "unique"}
    bars = [Bar(row["experiment"], row[part], name) for row in rows for part, name in parts.items()]
    return Chart("errors", {"".join([title, *ideal]): bars})


def of_audit(result: Result) -> Chart:
    """How many rows there are for each number of linkers."""
    counted = Counter((r["benchmark"], r["linkers"], r["out_of"], r["kind"]) for r in result)
    return _bars(
        "mentions",
        (
            (benchmark, Bar(f"{linkers} of {out_of} linkers", number, kind))
            for (benchmark, linkers, out_of, kind), number in sorted(counted.items(), reverse=True)
        ),
    )


def of_conventions(result: Result) -> Chart:
    return _bars(
        "F1 (%)",
        (
            (_run(row), Bar(f"{row['measure']}, {row['entities']}", 100 * row[column], average))
            for row in result
            for column, average in (("f1", "micro"), ("macro_f1", "macro"))
            if row[column] is not None
        ),
    )


def of_gains(result: Result) -> Chart:
    return _bars(
        "gain in F1 without these errors (points)",
        ((_run(row), Bar(row["category"], 100 * row["gain"])) for row in result if row["gain"]),
    )


def of_curves(result: Result) -> Chart:
    """The dot is at the best threshold."""
    panels = defaultdict(list)
    for (benchmark, experiment), group in groupby(result, itemgetter("benchmark", "experiment")):
        rows = list(group)
        points = [(100 * (row["recall"] or 0), 100 * (row["precision"] or 0)) for row in rows]
        best = next(place for place, row in enumerate(rows) if row["is_best"])
        panels[benchmark].append(Line(experiment, points, points[best]))
    return Chart("recall (%)", lines=panels, y_label="precision (%)")


_KINDS = ("recall", "precision")


def _item(result: Result) -> str | None:
    return next((column for column in _ITEMS if column in result.columns), None)


def _run(row: Row) -> str:
    return f"{row['experiment']} on {row['benchmark']}"


def _interval(row: Row) -> tuple[float, float] | None:
    return None if row.get("ci_low") is None else (100 * row["ci_low"], 100 * row["ci_high"])


def _bars(x_label: str, placed: Iterable[tuple[str, Bar]], y_label: str = "") -> Chart:
    panels = defaultdict(list)
    for title, bar in placed:
        panels[title].append(bar)
    return Chart(x_label, panels, y_label=y_label)
