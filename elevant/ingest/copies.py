"""Refusing an output of which a copy of the labels would be read in place of its predictions."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from shlex import quote

from msgspec.structs import replace

from elevant.core.documents import CorefCorpus
from elevant.core.errors import InputError
from elevant.core.records import Article, Corpus, Mention, Origin, Reading
from elevant.core.wording import quoted, some_of
from elevant.ingest.options import Options
from elevant.ingest.sql_sources import query_of
from elevant.loaders import fields_of, names_an_answer, parse_reference, read_corpus
from elevant.store.connection import Connection, column

#: A copy may be of a slightly older benchmark.
COPIED_SHARE = 0.98

# Nearly every prediction is a label. A few right ones are a copy only if they miss none.
_COPIES = f"""
WITH predicted AS (
    SELECT experiment_key, bool_or(is_right) AS is_right FROM derived.cases
    WHERE prediction_no IS NOT NULL AND experiment_key IN (SELECT unnest($1))
    GROUP BY experiment_key, prediction_no
)
SELECT experiment_key FROM predicted GROUP BY experiment_key
HAVING avg(is_right::INTEGER) >= {COPIED_SHARE} AND (
    count(*) >= 20 OR experiment_key NOT IN (
        SELECT experiment_key FROM derived.cases
        SEMI JOIN facts.covered_articles USING (experiment_key, article_no)
        WHERE unknowns_ignored.is_fn AND experiment_key IN (SELECT unnest($1))
    )
)
UNION
-- Without a KB, titles may be a copy of ids.
SELECT experiment_key FROM derived.f1_bounds
WHERE is_withheld AND titles > literals AND highest_f1 >= {COPIED_SHARE}
    AND experiment_key IN (SELECT unnest($1))
ORDER BY experiment_key
"""
_TEXTS = """
SELECT text FROM facts.articles JOIN facts.experiments USING (benchmark_key)
SEMI JOIN facts.covered_articles USING (experiment_key, article_no)
WHERE experiment_key = ? AND text IS NOT NULL
"""
_SAMPLE = 100
_NUMBER = re.compile(r"[-+]?[0-9]+(\.0)?")
_NO_ENTITY = re.compile(
    r"(?i:true|false|yes|no)|[-+]?[0-9]*[.,][0-9]+(e-?[0-9]+)?|[-0-9:TZ .]{10,}"
)
# A field that is empty throughout has to be judged by its name.
_SUGGESTIVE = re.compile("model|system|cluster", re.IGNORECASE)
_DESCRIPTIVE = re.compile(
    r"(tokens?|words|pos|ner|types?|description|context)([_ ].*)?", re.IGNORECASE
)


def origin_of(corpus: Corpus | CorefCorpus, options: Options) -> Origin | None:
    """None if it is no file, or the user has said which field is meant."""
    if corpus.input_format is None or options.field is not None:
        return None
    reading = Reading(
        "predictions",
        options.split,
        inclusive_end=options.inclusive_end,
        encoding=options.encoding,
        select=query_of(options),
    )
    return Origin(corpus.file or Path(corpus.source), corpus.input_format, reading)


def _read(origin: Origin, field: str | None = None) -> Corpus | CorefCorpus:
    return read_corpus(origin.path, replace(origin.reading, field=field), origin.input_format)


def check_copies(connection: Connection, origins: Mapping[int, Origin]) -> None:
    """For experiments that are scored by now, since it may take the KB to tell a copy."""
    for key in column(connection, _COPIES, [list(origins)]) if origins else ():
        check_other_fields(origins[key], partial(column, connection, _TEXTS, [key]))


def check_other_fields(origin: Origin | None, texts: Callable[[], list[str]] = list) -> None:
    """For an output that is read as a copy of the labels. `texts` gives those of its articles."""
    if origin is None or len(fields := fields_of(*origin)) < 2:
        return
    if origin.reading.select is not None:
        problem = (
            "what the query selects looks like a copy of the labels, and the predictions may be "
            f"in {some_of(fields[1:])}."
        )
        hint = "Select that. If the output is as good as the labels, name that field in a comment."
        raise InputError(origin.path, None, problem, hint)
    copy, text = _read(origin), "\n".join(texts())
    if rivals := [name for name in fields[1:] if _could_be_meant(origin, name, copy, text)]:
        rivals.sort(key=lambda name: not (names_an_answer(name) or _SUGGESTIVE.search(name)))
        problem = (
            f"the field {quoted(fields[0])}, which would be read, looks like a copy of the "
            f"labels, and the predictions may be in {some_of(map(quoted, rivals))}."
        )
        hint = (
            f"Read them with --field {quote(rivals[0])}. If the output is as good as the labels, "
            f"say so with --field {quote(fields[0])}."
        )
        raise InputError(origin.path, None, problem, hint)


def _could_be_meant(origin: Origin, field: str, copy: Corpus | CorefCorpus, text: str) -> bool:
    if _DESCRIPTIVE.fullmatch(field) and not names_an_answer(field):
        return False
    try:
        other = _read(origin, field)
    except InputError:
        return True  # It has the shape of mentions, though not of this format's.
    ours, theirs = _mentions(copy), _mentions(other)
    if names_an_answer(field):
        return set(ours) != set(theirs)
    if all(entity is None for *_, entity in theirs):
        return bool(_SUGGESTIVE.search(field))
    if isinstance(copy, Corpus) and [m[:3] for m in ours] == [m[:3] for m in theirs]:
        pairs = [(a[3], b[3]) for a, b in zip(ours, theirs, strict=True)]
        return _are_other_entities(pairs, copy, text)
    return set(ours) != set(theirs)


def _mentions(corpus: Corpus | CorefCorpus) -> list[tuple[int, int, int, str | None]]:
    """Each with its article, and with its entity or the first span of its cluster."""
    if isinstance(corpus, Corpus):
        numbered = enumerate(corpus.articles)
        return [(n, m.start, m.end, m.reference) for n, a in numbered for m in _given(a)]
    return [
        (number, mention.start, mention.end, first)
        for number, document in enumerate(corpus.documents)
        for cluster in document.clusters
        for first in [str(min((m.start, m.end) for m in cluster.mentions))]
        for mention in cluster.mentions
    ]


def _given(article: Article) -> Sequence[Mention]:
    """A reply in JSON is not read yet, so it stands for its mentions."""
    if article.reply and "{" in article.reply.content and not article.mentions:
        return [Mention(0, 0, article.reply.content)]
    return article.mentions


def _are_other_entities(
    pairs: list[tuple[str | None, str | None]], copy: Corpus, text: str
) -> bool:
    """Whether a field's values, each beside its label's reference, may be a system's answers."""
    style = copy.reference_style
    differing = [
        (label or "", value)
        for label, value in pairs
        if parse_reference(label or "NIL", style) != parse_reference(value or "NIL", style)
    ]
    labels = [label for label, _ in pairs[:_SAMPLE] if label]
    values = [value.strip() for _, value in differing[:_SAMPLE] if value]
    if not values:
        # It has the labels' entities or nothing, as a system that abstains has.
        return bool(differing)
    are_ids = 2 * sum(map(_looks_like_an_id, labels)) > len(labels)
    are_numbers = any(_NUMBER.fullmatch(label.rpartition(":")[2]) for label in labels)
    is_constant = len({value for _, value in pairs}) == 1 and (are_ids or len(pairs) >= 10)

    def may_be_entity(value: str) -> bool:
        if value == "-1":  # A common way to write that there is no answer.
            return not is_constant
        if _NUMBER.fullmatch(value):
            return are_numbers and not (is_constant and len(value) < 3)
        if _NO_ENTITY.fullmatch(value) or len(value) > 255:
            return False
        if parse_reference(value, "titles").status != "pending":
            return True
        is_quotation = (are_ids or value.count(" ") >= 2) and value in text
        return not (is_constant or is_quotation)

    return 2 * sum(map(may_be_entity, values)) > len(values)


def _looks_like_an_id(reference: str) -> bool:
    is_code = re.fullmatch(r"\S*[0-9]\S*", reference)
    return bool(is_code) or parse_reference(reference, "titles").status != "pending"
