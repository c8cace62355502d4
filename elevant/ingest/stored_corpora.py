"""What is stored, as records again."""

import json
from typing import Any

from elevant.core.errors import WorkspaceError
from elevant.core.records import NOWHERE, Article, Corpus, Mention
from elevant.core.wording import some_of
from elevant.store.connection import Connection, scalar
from elevant.store.names import benchmark_key, experiment_keys

_IF_NIL = "if(status = 'nil' AND NOT derived.names_a_nil(reference), '<NIL>', reference)"
# Several ids are written as a list, which every style reads.
_IDS = "if(len(derived.ids({0})) > 1, to_json(derived.ids({0}))::VARCHAR, {0})"
_REFERENCE = {
    False: "reference",
    True: f"CASE WHEN status IN ('known', 'pending') THEN {_IDS.format('entity_id')} "
    f"WHEN status = 'unmapped' THEN '<NO_MAPPING>' ELSE {_IF_NIL} END",
}
# A title that does not exist is kept, since it is a wrong answer, unless its label has it too.
_PREDICTED = {
    False: "reference",
    True: f"if(is_unknown, '<NO_MAPPING>', coalesce({_IDS.format('named_id')}, {_IF_NIL}))",
}


def stored_benchmark(
    connection: Connection,
    name: str,
    *,
    resolved: bool = False,
    kept_only: bool = False,
    first: int | None = None,
) -> Corpus:
    """`resolved` gives the ids that references were mapped to, in place of what the file had.

    `kept_only` omits the labels that its choice of types leaves out. `first` counts articles.
    """
    key = benchmark_key(connection, name)
    chosen = f"benchmark_key = {key}" + ("" if first is None else f" AND article_no < {first}")
    style = scalar(
        connection, "SELECT reference_style FROM facts.benchmarks WHERE benchmark_key = ?", [key]
    )
    labels = connection.execute(
        f"""
        SELECT article_no, start_char, end_char, {_REFERENCE[resolved]}, anchor, NULL, [], name,
            types, label_id, parent_id, is_marked_optional, is_marked_coreference, NULL, tag,
            attributes
        FROM facts.labels
        ANTI JOIN (FROM derived.left_out_labels WHERE {kept_only}) USING (benchmark_key, label_no)
        LEFT JOIN (FROM derived.entity_references WHERE reference_style = ?) USING (reference)
        WHERE {chosen} ORDER BY label_no
        """,
        [style],
    ).fetchall()
    articles = _articles(connection, chosen)
    for number, mentions in _by_article(labels).items():
        articles[number].mentions = mentions
    return Corpus(name, articles, style)


def stored_experiment(
    connection: Connection, name: str, benchmark: str | None, *, resolved: bool = False
) -> Corpus:
    """The articles that it covers, each with the benchmark's labels as `labels`."""
    keys = experiment_keys(connection, name, benchmark)
    if len(keys) > 1:
        problem = f"There is an experiment {name} on each of: {some_of(keys, 12)}."
        raise WorkspaceError(problem, "Choose one with --benchmark.")
    [(benchmark, key)] = keys.items()
    style = scalar(
        connection, "SELECT reference_style FROM facts.experiments WHERE experiment_key = ?", [key]
    )
    predictions = _by_article(
        connection.execute(
            f"""
            SELECT article_no, coalesce(start_char, {NOWHERE}), coalesce(end_char, {NOWHERE}),
                {_PREDICTED[resolved]}, anchor, confidence,
                candidates, NULL, NULL, NULL, NULL, false, NULL, NULL, tag, rank,
                list_transform(candidate_scores, LAMBDA s: coalesce(s, '-inf')), attributes
            FROM facts.predictions
            LEFT JOIN (
                SELECT DISTINCT experiment_key, prediction_no, true AS is_unknown FROM derived.cases
                WHERE predicted_status = 'unmapped'
            ) USING (experiment_key, prediction_no)
            ANTI JOIN derived.left_out_predictions USING (experiment_key, prediction_no)
            LEFT JOIN (FROM derived.entity_references WHERE reference_style = ?) USING (reference)
            WHERE experiment_key = ? ORDER BY prediction_no
            """,
            [style, key],
        ).fetchall()
    )
    covered = connection.execute(
        "SELECT article_no FROM facts.covered_articles WHERE experiment_key = ? ORDER BY ALL", [key]
    ).fetchall()
    articles = stored_benchmark(connection, benchmark, resolved=resolved, kept_only=True).articles
    for number, article in enumerate(articles):
        article.labels, article.mentions = article.mentions, predictions.get(number, [])
    return Corpus(name, [articles[number] for (number,) in covered], style)


def _articles(connection: Connection, chosen: str) -> list[Article]:
    rows = connection.execute(
        "SELECT text, article_id, title, url, evaluation_start, evaluation_end, hyperlinks, "
        f"token_edges, attributes FROM facts.articles WHERE {chosen} ORDER BY article_no"
    ).fetchall()
    return [
        Article(
            text,
            [],
            article_id,
            title,
            url,
            None if (start, end) == (0, text if text is None else len(text)) else (start, end),
            [tuple(link.values()) for link in links],
            token_edges=token_edges,
            attributes=attributes and json.loads(attributes),
        )
        for text, article_id, title, url, start, end, links, token_edges, attributes in rows
    ]


def _by_article(rows: list[tuple[Any, ...]]) -> dict[int, list[Mention]]:
    mentions: dict[int, list[Mention]] = {}
    for number, *fields, attributes in rows:
        mention = Mention(*fields)
        mention.attributes = attributes and json.loads(attributes)
        mentions.setdefault(number, []).append(mention)
    return mentions
