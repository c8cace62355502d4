"""What each experiment counts in each article, and the metrics that sums of those counts give."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from elevant.questions.bootstrap import Array, Statistic, ratio
from elevant.questions.conventions import convention_steps
from elevant.questions.coreference import tree_edges
from elevant.questions.options import ComparisonQuestion
from elevant.questions.queries import composed, lined_up
from elevant.questions.selection import Selection
from elevant.questions.slices import document_slice_query, slice_query
from elevant.questions.tasks import Task
from elevant.store.connection import literal, scalar
from elevant.store.reader import Reader


@dataclass(frozen=True)
class Counting:
    #: The file in sql/analysis, and its columns that are summed.
    file: str
    parts: Sequence[str]
    metrics: Sequence[str]
    statistic: Statistic
    #: The columns that name an item in a table, each with its column in the file.
    names: Mapping[str, str] = field(default_factory=dict)
    #: Items whose counts stand side by side, in this order, as the parts of one.
    united: Sequence[str] = ()


@dataclass(frozen=True)
class ArticleCounts:
    sql: str
    #: The names of each item.
    items: list[dict[str, str]]
    #: For each experiment, an array of shape (articles, items, parts).
    of: dict[str, Array]


def link_scores(sums: Array) -> Array:
    tp, fp, fn = np.moveaxis(sums, -1, 0)
    return np.stack([ratio(tp, tp + fp), ratio(tp, tp + fn), ratio(2 * tp, 2 * tp + fp + fn)], -1)


def _means(sums: Array) -> Array:
    """Each part over the last, which is their total."""
    return ratio(sums[..., :-1], sums[..., -1:])


def _conll(sums: Array) -> Array:
    """Of a slice, which a resample may have no document of."""
    return np.where(sums.any(axis=-1, keepdims=True), cluster_scores(sums)[..., -1:], np.nan)


def cluster_scores(sums: Array) -> Array:
    """The F1 of each coreference metric, as derived.cluster_figures has it."""
    by_part = sums.reshape(*sums.shape[:-1], len(_CLUSTER_PARTS), 4)
    recalled, in_key, precise, in_response = np.moveaxis(by_part, -1, 0)
    recall, precision = ratio(recalled, in_key), ratio(precise, in_response)
    plain = np.nan_to_num(ratio(2 * recall * precision, recall + precision))
    f1 = np.where((in_key == 0) & (in_response == 0), np.nan, plain)
    has_pairs = in_key[..., 6:] > 0
    blanc = (plain[..., 6:] * has_pairs).sum(axis=-1) / np.maximum(has_pairs.sum(axis=-1), 1)
    conll = plain[..., [1, 2, 4]].mean(axis=-1)
    return np.concatenate([f1[..., :5], np.stack([blanc, f1[..., 5], conll], axis=-1)], axis=-1)


_CLUSTER_PARTS = "mentions", "muc", "bcub", "ceafm", "ceafe", "lea", "blanc_coref", "blanc_noncoref"
_CLUSTERS = Counting(
    "article_coref_counts",
    ("recall_numerator", "recall_denominator", "precision_numerator", "precision_denominator"),
    ("mentions", "muc", "bcub", "ceafm", "ceafe", "blanc", "lea", "conll"),
    cluster_scores,
    united=_CLUSTER_PARTS,
)
_LINKS = ("tp", "fp", "fn"), ("precision", "recall", "f1"), link_scores
_ERRORS = ("errors", "total"), ("rate",), _means
_PAIR = {"kind": "kind", "category": "category"}
#: By task, and by what a comparison is broken down.
COUNTINGS: dict[Task, dict[str | None, Counting]] = {
    "linking": {
        None: Counting("article_counts", *_LINKS),
        "type": Counting("article_type_counts", *_LINKS, {"type": "name", "type_id": "item"}),
        "mention-type": Counting("article_mention_type_counts", *_LINKS, {"mention_type": "item"}),
        "category": Counting("article_category_counts", *_ERRORS, {"category": "item"}),
    },
    "coreference": {
        None: _CLUSTERS,
        "type": Counting("article_pair_counts", *_ERRORS, _PAIR),
        "category": Counting("article_coref_category_counts", *_ERRORS, _PAIR),
    },
}

_SLICE = {"slice": "item"}
_OWN_SCORES = "own_precision", "own_recall", "own_f1", "weight"


def compared_counts(
    reader: Reader,
    benchmark: str,
    experiments: Sequence[str],
    asked: ComparisonQuestion,
    task: Task,
    selection: Selection,
) -> tuple[Counting, ArticleCounts]:
    """The counts that are resampled on one benchmark. All of `selection` share a slice's bins."""
    steps = {}
    # The user's categories are made of the default trees' errors.
    counting = COUNTINGS[task]["type" if asked.tree and asked.by else asked.by]
    if asked.slice is not None and task == "coreference":
        whole = article_counts(reader, benchmark, experiments, counting)
        sliced = replace(counting, metrics=("conll",), statistic=_conll, names=_SLICE)
        slices = document_slice_query(reader, selection, asked.slice)
        own = f"FROM ({slices}) WHERE benchmark = {literal(benchmark)}"
        return sliced, _by_document(reader, whole, own)
    if asked.slice is not None:
        counting = Counting("article_slice_counts", *_LINKS, _SLICE)
        steps = {"sliced": slice_query(reader, selection, asked.slice, asked.train)}
    elif not asked.convention.is_default:
        counting = Counting("article_measure_counts", *_LINKS)
        if asked.convention.average != "micro":
            counting = replace(counting, parts=_OWN_SCORES, statistic=_means)
        steps = convention_steps(reader, asked.convention)
    return counting, article_counts(reader, benchmark, experiments, counting, asked.tree, steps)


def _by_document(reader: Reader, whole: ArticleCounts, slices: str) -> ArticleCounts:
    """Each document's counts, under its slice alone."""
    placed = reader.query(f"SELECT article_no, slice FROM ({slices}) ORDER BY position, slice").rows
    names = list(dict.fromkeys(name for _, name in placed))
    belongs = np.zeros((len(placed), len(names), 1))
    for article_no, name in placed:
        belongs[article_no, names.index(name)] = 1
    counts = {experiment: of * belongs for experiment, of in whole.of.items()}
    return ArticleCounts(whole.sql, [{"slice": name} for name in names], counts)


def article_counts(
    reader: Reader,
    benchmark: str,
    experiments: Sequence[str],
    counting: Counting,
    tree: str | None = None,
    steps: Mapping[str, str] | None = None,
) -> ArticleCounts:
    names = [f"{column} AS {name}" for name, column in counting.names.items()]
    columns = ["experiment", "article_no", "item", *counting.parts, *names]
    sql = composed(
        f"SELECT {', '.join(columns)} FROM {counting.file} ORDER BY position, item",
        chosen=lined_up(benchmark, sorted(set(experiments))),
        tree_edges=tree_edges(reader, tree),
        **steps or {},
    )
    rows = reader.query(sql).rows
    articles = scalar(
        reader.connection, "SELECT articles FROM benchmarks WHERE benchmark = ?", [benchmark]
    )
    named = len(columns) - len(names)
    items = {row[2]: row[named:] for row in rows}
    places = {item: place for place, item in enumerate(counting.united or items)}
    shape = articles, len(places), len(counting.parts)
    counts: dict[str, Array] = {name: np.zeros(shape) for name in experiments}
    for experiment, article_no, item, *parts in (row[:named] for row in rows):
        counts[experiment][article_no, places[item]] = parts
    if counting.united:
        return ArticleCounts(
            sql, [{}], {n: of.reshape(articles, 1, -1) for n, of in counts.items()}
        )
    listed = [dict(zip(counting.names, values, strict=True)) for values in items.values()]
    return ArticleCounts(sql, listed, counts)
