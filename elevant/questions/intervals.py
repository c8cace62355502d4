"""The score table with intervals, and the experiments that cannot be told from the best."""

from itertools import groupby
from operator import itemgetter
from typing import Any

import numpy as np

from elevant.core.result import ALPHA, Result
from elevant.questions import bootstrap
from elevant.questions.answer import computed
from elevant.questions.article_counts import COUNTINGS, Counting, article_counts
from elevant.questions.runs import selected_runs
from elevant.questions.selection import Selection
from elevant.questions.significance import number, too_few_articles
from elevant.questions.tasks import Task
from elevant.store.connection import literal
from elevant.store.reader import Reader

_ADDED = {
    "ci_low": "DOUBLE",
    "ci_high": "DOUBLE",
    "p_value": "DOUBLE",
    "is_tied_with_best": "BOOLEAN",
}


def with_intervals(
    reader: Reader, selection: Selection, task: Task, scores: Result
) -> tuple[Result, list[str], list[str]]:
    """Add F1's interval, and the p-value against the best selected experiment of the benchmark.

    Caveats and notes come with the rows. An oracle is never the best, and is not tested.
    """
    oracles = [run for run in selected_runs(reader, selection, task) if run.is_oracle]
    rows, warnings, queries = list(scores), [], []
    for row in rows:
        row |= dict.fromkeys(_ADDED)
    for benchmark, group in groupby(
        (r for r in rows if not r.get("note")), itemgetter("benchmark")
    ):
        untested = {run.experiment for run in oracles if run.benchmark == benchmark}
        sql, articles = _add_intervals(
            reader, benchmark, list(group), COUNTINGS[task][None], untested
        )
        queries.append(f"SELECT {literal(benchmark)} AS benchmark, * FROM ({sql})")
        warnings += too_few_articles(benchmark, articles)
    notes = ["an oracle is not taken for the best, and is not tested."] if oracles else []
    return (
        computed(reader, scores._types | _ADDED, rows, "\nUNION ALL\n".join(queries)),
        warnings,
        notes,
    )


def _add_intervals(
    reader: Reader,
    benchmark: str,
    rows: list[dict[str, Any]],
    counting: Counting,
    oracles: set[str],
) -> tuple[str, int]:
    """The rows are those of one benchmark, the best first."""
    counts = article_counts(reader, benchmark, [row["experiment"] for row in rows], counting)
    # Each experiment is an item here, so all are resampled at once.
    stacked = np.stack([of.sum(axis=1) for of in counts.of.values()], axis=1)

    def headline(sums: bootstrap.Array) -> bootstrap.Array:
        return counting.statistic(sums)[..., -1:]

    low, high = bootstrap.interval(bootstrap.bootstrap(stacked, headline))
    rivals = [i for i, row in enumerate(rows) if row["experiment"] not in oracles]
    against = np.full(len(rows), np.nan)
    for i in rivals[1:]:
        against[i] = bootstrap.p_values(stacked[:, rivals[:1]], stacked[:, [i]], headline).item()
    for i, (row, p) in enumerate(zip(rows, bootstrap.holm(against), strict=True)):
        is_best = i in rivals[:1] and row["f1"] is not None
        row |= {"ci_low": number(low[i, 0]), "ci_high": number(high[i, 0]), "p_value": number(p)}
        row["is_tied_with_best"] = is_best or bool(p >= ALPHA)
    return counts.sql, len(stacked)
