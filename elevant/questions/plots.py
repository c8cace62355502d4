"""The chart of each table."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter

from elevant.core.chart import Bar, Chart, Line
from elevant.core.result import ALPHA, Result, Row, item_name
from elevant.render.cells import MARK, TIED, cell_text, tenths
from elevant.render.layouts import best_rows

_ITEMS = ("slice", "category", "type", "mention_type", "error_group", "error_type", "metric")
_KINDS = ("recall", "precision")
# There are 25 pairs of types, and a few of them have nearly all errors.
_MOST_PAIRS = 8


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
    if item == "slice":
        rows = [row for row in rows if row.get("metric", "conll") == "conll"]
    elif item is not None:
        used = {(row["benchmark"], row[item]) for row in rows if row[figure] or row.get("fn")}
        rows = [row for row in rows if (row["benchmark"], row[item]) in used]
    best = [] if item or figure != "f1" else best_rows(result, rows, figure)
    panels, remarks = defaultdict(list), []
    for y, row in enumerate(rows):
        value = row[figure] * (1 if figure == "errors" else 100)
        bar = Bar(
            row[item or "experiment"], value, row["experiment"] if item else "", _interval(row)
        )
        if row.get("is_tied_with_best") and row["p_value"]:
            bar, remarks = replace(bar, text=tenths(value) + MARK), [TIED]
        # With one series there is no legend to name the experiment.
        title = _run(row) if item and len(result.runs) == 1 else row["benchmark"]
        panels[title].append(replace(bar, is_best=y in best))
    return Chart(label, panels, remarks=remarks)


def of_type_pairs(result: Result) -> Chart:
    """A resolver's errors by the types of anaphor and antecedent, beside the most possible."""
    panels: dict[str, list[Bar]] = {}
    several = len({row["experiment"] for row in result}) > 1
    by_kind = sorted(result, key=itemgetter("kind"), reverse=True)
    by_kind.sort(key=itemgetter("benchmark"))
    for (benchmark, kind), group in groupby(by_kind, itemgetter("benchmark", "kind")):
        rows = list(group)
        if kind != "custom":
            rows = _with_rare_ones_united(rows, ("errors", "maximum"), "experiment")
        on = benchmark if several else _run(rows[0])
        panels[f"{on}: {kind} errors"] = [
            Bar(
                row["category"],
                row["errors"],
                row["experiment"] if several else "errors",
                maximum=row["maximum"],
                text=f"{row['errors']:,} of {row['maximum'] or 0:,}",
            )
            for row in rows
        ]
    return Chart("links, by the types of anaphor and antecedent", panels)


def _with_rare_ones_united(rows: list[Row], summed: Sequence[str], series: str) -> list[Row]:
    """The pairs of types with the most errors, and one bar a series for all the rest."""
    totals: Counter[str] = Counter()
    for row in rows:
        totals[row["category"]] += row["errors"]
    ranked = sorted(totals, key=lambda category: (-totals[category], category))
    kept = ranked if len(ranked) <= _MOST_PAIRS else ranked[: _MOST_PAIRS - 1]
    rest: dict[str, Row] = {}
    for row in rows:
        if row["category"] not in kept:
            united = rest.setdefault(
                row[series], row | {"category": "others"} | dict.fromkeys(summed, 0)
            )
            united |= {column: united[column] + row[column] for column in summed}
    return [row for name in kept for row in rows if row["category"] == name] + list(rest.values())


def of_comparison(result: Result) -> Chart:
    """By type, the chart has F1 alone. Differences that are not significant are pale."""
    item = _item(result) or "metric"
    rows = [
        row
        for row in result
        if row["difference"] is not None
        and (item == "metric" or row["metric"] in ("f1", "rate", "conll"))
    ]
    metrics = {row["metric"] for row in rows}
    what = "" if "recall" in metrics else " in error rate" if "rate" in metrics else " in F1"
    panels = defaultdict(list)
    for row in rows:
        text = (
            f"{cell_text(row['difference'], 'difference')} (p = {cell_text(row['p_value'], 'p')})"
        )
        label, value = item_name(row) or row["metric"], 100 * row["difference"]
        bar = Bar(label, value, "", _interval(row), text=text, is_pale=row["p_value"] >= ALPHA)
        panels[result.title + f": {row.get('benchmark')}" * ("benchmark" in row)].append(bar)
    return Chart(f"difference{what} (points), with its 95% interval", panels)


def of_changes(result: Result) -> Chart:
    panels: dict[str, list[Row]] = defaultdict(list)
    for row in result:
        panels[row["error_group"] if row["error_group"] in _KINDS else ""] += (
            {"category": row["category"], "change": change, "errors": row[change]}
            for change in ("fixed", "broken", "shared")
        )
    return _bars(
        "errors",
        (
            (
                f"{result.title}: {kind}" if kind else result.title,
                Bar(row["category"], row["errors"], row["change"]),
            )
            for kind, rows in panels.items()
            for row in (_with_rare_ones_united(rows, ["errors"], "change") if kind else rows)
        ),
    )


def of_overlap(result: Result) -> Chart:
    rows = [row for row in result if row["errors"] is not None]
    ideal = [
        f"; ideal combination: F1 {cell_text(r['f1'] or 0.0, 'share')}"
        for r in result
        if r not in rows
    ]
    parts = {"errors": "all", "common": "common to all", "unique": "unique"}
    bars = [Bar(row["experiment"], row[part], name) for row in rows for part, name in parts.items()]
    return Chart("errors", {"".join([result.title, *ideal]): bars})


def of_audit(result: Result, benchmark: str) -> Chart:
    """How many rows there are for each number of linkers."""
    counted = Counter((r["linkers"], r["out_of"], r["kind"]) for r in result)
    return _bars(
        "mentions",
        (
            (benchmark, Bar(f"{linkers} of {out_of} linkers", number, kind))
            for (linkers, out_of, kind), number in sorted(counted.items(), reverse=True)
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
        (
            (_run(row), Bar(row["category"] + overlaps, 100 * row["gain"], is_pale=bool(overlaps)))
            for row in result
            for overlaps in ["" if row["is_disjoint"] else " (overlaps)"]
            if row["gain"]
        ),
    )


def of_curves(result: Result) -> Chart:
    """The dot is at the best threshold."""
    panels = defaultdict(list)
    for (benchmark, experiment), group in groupby(result, itemgetter("benchmark", "experiment")):
        rows = list(group)
        points = [(100 * (row["recall"] or 0), 100 * (row["precision"] or 0)) for row in rows]
        best = next(place for place, row in enumerate(rows) if row["is_best"])
        text = f"F1 {cell_text(rows[best]['f1'] or 0.0, 'share')} at {rows[best]['threshold']:g}"
        panels[benchmark].append(Line(experiment, points, points[best], text))
    return Chart(
        "recall (%); a dot is the best threshold on the test data",
        lines=panels,
        y_label="precision (%)",
    )


def of_ranks(result: Result) -> Chart:
    """Recall at every cut-off, up to the deepest at which a true entity stands."""
    curves = [(r, d["curve"]) for r, d in zip(result, result._detail, strict=True) if d["curve"]]
    deepest = max([2, *(curve[-1]["k"] for _, curve in curves)])
    panels = defaultdict(list)
    for row, curve in curves:
        points = {1: 0.0} | {step["k"]: 100 * step["recall"] for step in curve}
        points[deepest] = 100 * curve[-1]["recall"]
        line = Line(row["experiment"], list(points.items()), (1, points[1]))
        panels[row["benchmark"]].append(line)
    return Chart("candidates (k)", lines=panels, y_label="recall at k (%)", has_ranks=True)


def of_pivot(result: Result, label: str, scale: int) -> Chart:
    panels = defaultdict(list)
    for cell in result._detail:
        if cell["mean"] is not None:
            value, spread = scale * cell["mean"], scale * (cell["sd"] or 0)
            interval = (value - spread, value + spread) if spread else None
            names = (cell["slice"], cell["system"]) if cell["slice"] else (cell["system"], "")
            bar = Bar(names[0], value, names[1], interval, is_best=cell["is_best"])
            panels[cell["benchmark_title"]].append(bar)
    return Chart(label, panels, remarks=result._remarks)


def _item(result: Result) -> str | None:
    return next((column for column in _ITEMS if column in result.columns), None)


def _run(row: Row) -> str:
    return f"{row['experiment']} on {row['benchmark']}"


def _interval(row: Row) -> tuple[float, float] | None:
    return None if row.get("ci_low") is None else (100 * row["ci_low"], 100 * row["ci_high"])


def _bars(x_label: str, placed: Iterable[tuple[str, Bar]]) -> Chart:
    panels = defaultdict(list)
    for title, bar in placed:
        panels[title].append(bar)
    return Chart(x_label, panels)
