"""Whether the difference between two experiments is more than chance."""

import math
from collections.abc import Collection
from typing import Any

import numpy as np

from elevant.analysis import resampling
from elevant.analysis.article_counts import COREFERENCE, LINKING, article_counts
from elevant.analysis.asking import CompareBy
from elevant.analysis.conventions import ALPHA
from elevant.analysis.coreference import explain_rules
from elevant.analysis.report import Report, result_of
from elevant.analysis.resampling import Array
from elevant.analysis.runs import common_task
from elevant.errors import QueryError
from elevant.reader import Reader
from elevant.reports.choices import check_choice
from elevant.reports.selection import Selection
from elevant.reports.tasks import Task
from elevant.storage.connection import column
from elevant.wording import count, some_of

#: With fewer articles, the bootstrap's intervals are clearly too narrow.
FEWEST_ARTICLES = 20
# n articles can be swapped in 2^n ways, and two of those are as extreme as what was observed.
_FEWEST_DIFFERING = math.ceil(math.log2(2 / ALPHA))
_FIGURES = ("a", "b", "difference", "ci_low", "ci_high", "p_value")


def compare(
    reader: Reader,
    benchmark: str,
    a: str,
    b: str,
    by: CompareBy | None = None,
    task: Task | None = None,
) -> Report:
    check_choice("by", by, CompareBy)
    if by is not None and task == "coreference":
        raise QueryError("--by is for linkers.", "For resolvers, use --show changes.")
    task = common_task(reader, benchmark, [a, b], "linking" if by else task)
    counting = LINKING[by] if task == "linking" else COREFERENCE
    counts = article_counts(reader, benchmark, [a, b], counting)
    of_a, of_b = counts.of[a], counts.of[b]
    figures = _figures(of_a, of_b, counting.statistic)
    differing = (of_a != of_b).any(axis=2).sum(axis=0)
    types = {"metric": "VARCHAR", **dict.fromkeys(_FIGURES, "DOUBLE")}
    item_column = (by or "").replace("-", "_")
    if by is not None:
        figures |= {"p_uncorrected": figures["p_value"]}
        figures |= {"p_value": resampling.holm(figures["p_value"])}
        named = [item_column, "type_id"] if by == "type" else [item_column]
        types = dict.fromkeys(named, "VARCHAR") | types
        types |= {"p_uncorrected": "DOUBLE", "articles": "BIGINT"}
    rows = [
        {item_column: name, "type_id": item, "metric": metric, "articles": int(differing[i])}
        | {figure: number(values[i, m]) for figure, values in figures.items()}
        for i, (item, name) in enumerate(counts.items.items())
        for m, metric in enumerate(counting.metrics)
    ]
    if by is not None:
        rows = [row for row in rows if (row["a"], row["b"]) != (None, None)]
    report = Report(result_of(reader, types, rows), counts.sql)
    report.warnings += too_few_articles(benchmark, len(of_a)) or _too_few_differ(rows, item_column)
    if by is not None:
        report.notes += _left_out(reader, by, counts.items)
    if task == "coreference":
        explain_rules(reader, Selection(runs=[(a, benchmark), (b, benchmark)]), report)
    return report


def significant_drops(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The rows of a comparison in which B's F1 is lower, or its rate of errors higher."""
    signs = {"f1": -1, "conll": -1, "rate": 1}
    return [
        row
        for row in rows
        if row["p_value"] is not None
        and row["p_value"] < ALPHA
        and row["difference"] * signs.get(row["metric"], 0) > 0
    ]


def too_few_articles(benchmark: str, articles: int) -> list[str]:
    if articles >= FEWEST_ARTICLES:
        return []
    never = ", and no difference can be significant" if articles < _FEWEST_DIFFERING else ""
    return [
        f"{benchmark} has {count(articles, 'article')}, too few to tell: with fewer than "
        f"{FEWEST_ARTICLES} the intervals are too narrow{never}."
    ]


def number(value: np.float64) -> float | None:
    return None if np.isnan(value) else float(value)


def _figures(a: Array, b: Array, statistic: resampling.Statistic) -> dict[str, Array]:
    of_a, of_b = statistic(a.sum(axis=0)), statistic(b.sum(axis=0))
    low, high = resampling.difference_interval(a, b, statistic)
    values = of_a, of_b, of_b - of_a, low, high, resampling.p_values(a, b, statistic)
    return dict(zip(_FIGURES, values, strict=True))


def _too_few_differ(rows: list[dict[str, Any]], item_column: str) -> list[str]:
    thin = {row[item_column]: None for row in rows if 0 < row["articles"] < _FEWEST_DIFFERING}
    if not thin:
        return []
    which = f"for {some_of(thin, 5)}, " if item_column else ""
    return [
        f"{which}the two differ in fewer than {_FEWEST_DIFFERING} articles, too few to tell: "
        "no difference can be significant."
    ]


def _left_out(reader: Reader, by: CompareBy, compared: Collection[str]) -> list[str]:
    if by == "category":
        listed = column(reader.connection, "SELECT category FROM categories ORDER BY position")
        missing = some_of((name for name in listed if name not in compared), 9)
    else:
        missing = "" if compared else f"scores by {by}"
    why = f"`elevant results --by {by}` says why"
    return [f"{missing}: not available for one or both. {why}."] if missing else []
