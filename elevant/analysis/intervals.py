"""The score table with intervals, and the experiments that cannot be told from the best."""

from itertools import groupby
from operator import itemgetter
from typing import Any

import numpy as np

from elevant.analysis import resampling
from elevant.analysis.article_counts import COREFERENCE, LINKING, Counting, article_counts
from elevant.analysis.comparing import number, too_few_articles
from elevant.analysis.conventions import ALPHA
from elevant.analysis.coreference import explain_rules
from elevant.analysis.report import Report, result_of
from elevant.reader import Reader
from elevant.reports import tables
from elevant.reports.selection import Selection
from elevant.reports.tasks import Task

_ADDED = {
    "ci_low": "DOUBLE",
    "ci_high": "DOUBLE",
    "p_value": "DOUBLE",
    "is_tied_with_best": "BOOLEAN",
}


def with_intervals(reader: Reader, selection: Selection, task: Task = "linking") -> Report:
    """F1's interval, and the p-value against the best selected experiment of the benchmark.

    For resolvers, F1 is the CoNLL score.
    """
    if task == "linking":
        scores, counting = tables.results(reader, selection, None), LINKING[None]
    else:
        counting = COREFERENCE
        scores = reader.query(
            'SELECT experiment, benchmark, metric, f1, "match", singletons FROM coref_scores '
            f"WHERE metric = 'conll' AND {selection.condition(reader)} "
            "ORDER BY benchmark, f1 DESC, experiment"
        )
    rows, warnings, sql = list(scores), [], ""
    for benchmark, group in groupby(rows, itemgetter("benchmark")):
        sql, articles = _add_intervals(reader, benchmark, list(group), counting)
        warnings += too_few_articles(benchmark, articles)
    report = Report(result_of(reader, scores._types | _ADDED, rows), sql, warnings)
    if task == "coreference":
        explain_rules(reader, selection, report)
    return report


def _add_intervals(
    reader: Reader, benchmark: str, rows: list[dict[str, Any]], counting: Counting
) -> tuple[str, int]:
    """The rows are those of one benchmark, the best first."""
    counts = article_counts(reader, benchmark, [row["experiment"] for row in rows], counting)
    # Each experiment is an item here, so all are resampled at once.
    stacked = np.stack([of.sum(axis=1) for of in counts.of.values()], axis=1)

    def headline(sums: resampling.Array) -> resampling.Array:
        return counting.statistic(sums)[..., -1:]

    low, high = resampling.interval(resampling.bootstrap(stacked, headline))
    best, others = stacked[:, :1], range(1, len(rows))
    against = [resampling.p_values(best, stacked[:, [i]], headline).item() for i in others]
    p = [None, *map(number, resampling.holm(np.array(against)))]
    for i, row in enumerate(rows):
        row |= {"ci_low": number(low[i, 0]), "ci_high": number(high[i, 0]), "p_value": p[i]}
        row["is_tied_with_best"] = (
            row["f1"] is not None if row["p_value"] is None else row["p_value"] >= ALPHA
        )
    return counts.sql, len(stacked)
