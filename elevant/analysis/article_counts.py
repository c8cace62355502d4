"""What each experiment counts in each article, and the metrics that sums of those counts give."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from elevant.analysis.queries import composed, lined_up
from elevant.analysis.resampling import Array, Statistic, ratio
from elevant.reader import Reader
from elevant.storage.connection import scalar


@dataclass(frozen=True)
class Counting:
    #: The file in sql/analysis, and its columns that are summed.
    file: str
    parts: Sequence[str]
    metrics: Sequence[str]
    statistic: Statistic
    #: What to call an item.
    name: str = "item"


@dataclass(frozen=True)
class ArticleCounts:
    sql: str
    #: Each item's id and name.
    items: dict[str, str]
    #: For each experiment, an array of shape (articles, items, parts).
    of: dict[str, Array]


def link_scores(sums: Array) -> Array:
    tp, fp, fn = np.moveaxis(sums, -1, 0)
    return np.stack([ratio(tp, tp + fp), ratio(tp, tp + fn), ratio(2 * tp, 2 * tp + fp + fn)], -1)


def _rate(sums: Array) -> Array:
    return ratio(sums[..., :1], sums[..., 1:])


_LINKS = ("tp", "fp", "fn"), ("precision", "recall", "f1"), link_scores
LINKING: dict[str | None, Counting] = {
    None: Counting("article_counts", *_LINKS),
    "type": Counting("article_type_counts", *_LINKS, name="name"),
    "mention-type": Counting("article_mention_type_counts", *_LINKS),
    "category": Counting("article_category_counts", ("errors", "total"), ("rate",), _rate),
}


def article_counts(
    reader: Reader, benchmark: str, experiments: Sequence[str], counting: Counting
) -> ArticleCounts:
    sql = composed(
        f"SELECT experiment, article_no, item, {counting.name}, {', '.join(counting.parts)} "
        f"FROM {counting.file} ORDER BY position, item",
        chosen=lined_up(benchmark, sorted(set(experiments))),
    )
    rows = reader.query(sql).rows
    articles = scalar(
        reader.connection, "SELECT articles FROM benchmarks WHERE benchmark = ?", [benchmark]
    )
    items = {item: name for _, _, item, name, *_ in rows}
    places = {item: place for place, item in enumerate(items)}
    shape = articles, len(items), len(counting.parts)
    counts: dict[str, Array] = {name: np.zeros(shape) for name in experiments}
    for experiment, article_no, item, _, *parts in rows:
        counts[experiment][article_no, places[item]] = parts
    return ArticleCounts(sql, items, counts)
