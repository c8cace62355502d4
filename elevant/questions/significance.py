"""Whether the difference between two experiments or groups is more than chance."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from elevant.core.result import ALPHA, AVERAGE, Result, Row, item_name
from elevant.core.wording import count, some_of
from elevant.questions import bootstrap as resampling
from elevant.questions.answer import computed
from elevant.questions.article_counts import ArticleCounts, compared_counts
from elevant.questions.bootstrap import Array, Statistic
from elevant.questions.options import CompareBy, ComparisonQuestion
from elevant.questions.selection import Selection
from elevant.questions.sides import Side
from elevant.questions.tasks import Task
from elevant.store.connection import column, literal
from elevant.store.reader import Reader

#: With fewer articles, the bootstrap's intervals are clearly too narrow.
FEWEST_ARTICLES = 20
# n articles can be swapped in 2^n ways, and two of those are as extreme as what was observed.
_FEWEST_DIFFERING = math.ceil(math.log2(2 / ALPHA))
_FIGURES = ("a", "b", "difference", "ci_low", "ci_high", "p_value")


class _Trial(NamedTuple):
    """Two sides on one benchmark, or on average. Each array ends in the axes (items, metrics)."""

    benchmark: str
    items: list[dict[str, str]]
    #: For each side, the value of each run, by its name.
    values: Sequence[Mapping[str, Array]]
    #: The differences when the articles are resampled, and when they are swapped.
    resampled: Array
    swapped: Array
    #: For each item, the number of articles in which the runs differ.
    differing: Array
    #: For each side, the standard error of the mean of its runs, and their number.
    errors: Sequence[Array]
    runs: Sequence[int]


def tested(
    reader: Reader,
    sides: Sequence[Side],
    runs: Sequence[tuple[str, str]],
    asked: ComparisonQuestion,
    task: Task,
) -> tuple[Result, list[str], list[str]]:
    """The differences with their intervals and p-values, then caveats, then notes."""
    trials, queries, caveats = [], [], []
    benchmarks, selection = list(dict.fromkeys(on for _, on in runs)), Selection(runs=runs)
    for on in benchmarks:
        names = [name for side in sides for name in side.runs[on]]
        counting, counts = compared_counts(reader, on, names, asked, task, selection)
        trials.append(_trial(on, counts, [side.runs[on] for side in sides], counting.statistic))
        queries.append(f"SELECT {literal(on)} AS benchmark, * FROM ({counts.sql})")
        caveats += too_few_articles(on, len(counts.of[names[0]]))
    has_items, has_several = bool(counting.names), len(benchmarks) > 1
    rows = _rows(trials, counting.metrics, has_items)
    types = {"metric": "VARCHAR", **dict.fromkeys(_FIGURES, "DOUBLE")}
    if has_items or has_several:
        types = dict.fromkeys(["benchmark"] * has_several + [*counting.names], "VARCHAR") | types
        types |= {"p_uncorrected": "DOUBLE", "articles": "BIGINT"}
    caveats = caveats or _too_few_differ(rows, has_several)
    if has_several:
        rows += _rows([_averaged(trials)], counting.metrics, has_items)
    compared = [item_name(item) for trial in trials for item in trial.items]
    notes = _left_out(reader, asked.by, compared) if asked.by and task == "linking" else []
    sql = "\nUNION ALL\n".join(queries) if has_several else counts.sql
    return computed(reader, types, rows, sql), caveats, notes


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


def _trial(
    benchmark: str, counts: ArticleCounts, sides: Sequence[Sequence[str]], statistic: Statistic
) -> _Trial:
    a, b = ([counts.of[name] for name in names] for names in sides)
    values = [{name: statistic(counts.of[name].sum(axis=0)) for name in names} for names in sides]
    differing = np.any([(run != a[0]).any(axis=2) for run in (*a, *b)], axis=0).sum(axis=0)
    return _Trial(
        benchmark,
        counts.items,
        values,
        resampling.resampled_differences(a, b, statistic),
        resampling.swapped_differences(a, b, statistic),
        differing,
        list(map(_standard_error, values)),
        [len(a), len(b)],
    )


def _averaged(trials: Sequence[_Trial]) -> _Trial:
    """The macro average, of the items that every benchmark has."""
    items = [item for item in trials[0].items if all(item in trial.items for trial in trials)]
    placed = [(trial, [trial.items.index(item) for item in items]) for trial in trials]
    values, errors = [], []
    for side in range(2):
        of_each = [{name: v[at] for name, v in t.values[side].items()} for t, at in placed]
        if all(of.keys() == of_each[0].keys() for of in of_each):
            values.append({n: np.mean([of[n] for of in of_each], axis=0) for n in of_each[0]})
            errors.append(_standard_error(values[-1]))
        else:
            # Nothing says which runs are of one seed, so a seed's luck is taken to hold everywhere.
            values.append({"": np.mean(list(map(_mean, of_each)), axis=0)})
            errors.append(np.mean(list(map(_standard_error, of_each)), axis=0))
    return _Trial(
        AVERAGE,
        items,
        values,
        resampling.independent_mean([trial.resampled[:, at] for trial, at in placed]),
        resampling.independent_mean([trial.swapped[:, at] for trial, at in placed]),
        np.sum([trial.differing[at] for trial, at in placed], axis=0),
        errors,
        [min((t.runs[side] for t in trials if t.runs[side] > 1), default=1) for side in range(2)],
    )


def _mean(values: Mapping[str, Array]) -> Array:
    mean: Array = np.mean(list(values.values()), axis=0)
    return mean


def _standard_error(values: Mapping[str, Array]) -> Array:
    """0 for a single run."""
    error: Array = np.std(list(values.values()), axis=0) / math.sqrt(max(len(values) - 1, 1))
    return error


def _rows(trials: Sequence[_Trial], metrics: Sequence[str], has_items: bool) -> list[Row]:
    """Holm's correction is over all rows of a breakdown, and else over each metric's benchmarks."""
    rows = [
        {"benchmark": trial.benchmark, **names, "metric": metric}
        | {figure: number(values[i, m]) for figure, values in figures.items()}
        | {"articles": int(trial.differing[i])}
        for trial in trials
        if trial.items
        for figures in [_figures(trial)]
        for i, names in enumerate(trial.items)
        for m, metric in enumerate(metrics)
    ]
    for family in [rows] if has_items else [rows[m :: len(metrics)] for m in range(len(metrics))]:
        corrected = resampling.holm(np.array([row["p_value"] for row in family], dtype=float))
        for row, p in zip(family, corrected, strict=True):
            row |= {"p_uncorrected": row["p_value"], "p_value": number(p)}
    return [row for row in rows if not has_items or (row["a"], row["b"]) != (None, None)]


def _figures(trial: _Trial) -> dict[str, Array]:
    of_a, of_b = map(_mean, trial.values)
    resampled, swapped = trial.resampled, trial.swapped
    if max(trial.runs) > 1:
        luck = resampling.luck_of_runs(trial.errors, trial.runs)
        resampled, swapped = resampled + luck, resampling.independent_mean([swapped]) + luck
    # With two runs, Welch's t reaches past any difference that two shares can have.
    most = np.fmax(np.fmax(of_a, of_b), 1)
    low, high = (np.clip(end, -most, most) for end in resampling.interval(resampled))
    values = of_a, of_b, of_b - of_a, low, high, resampling.as_extreme(of_b - of_a, swapped)
    return dict(zip(_FIGURES, values, strict=True))


def _too_few_differ(rows: list[Row], has_several: bool) -> list[str]:
    thin = {
        f"{row['benchmark'] * has_several} {item_name(row)}".strip(): None
        for row in rows
        if 0 < row["articles"] < _FEWEST_DIFFERING
    }
    if not thin:
        return []
    which = f"for {some_of(thin, 5)}, " if any(thin) else ""
    return [
        f"{which}the two differ in fewer than {_FEWEST_DIFFERING} articles, too few to tell: "
        "no difference can be significant."
    ]


def _left_out(reader: Reader, by: CompareBy, compared: Collection[str]) -> list[str]:
    if by == "category":
        listed = column(
            reader.connection,
            "SELECT category FROM categories ANTI JOIN idle_categories USING (category) "
            "ORDER BY position",
        )
        missing = some_of((name for name in listed if name not in compared), 9)
    else:
        missing = "" if compared else f"scores by {by}"
    why = f"`elevant results --by {by}` says why, and what would give them"
    return (
        [f"{missing}: not available for one side or both, so left out. {why}."] if missing else []
    )
