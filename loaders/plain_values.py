"""Mentions, entities and clusters as Python's bare lists and tuples."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import msgspec

from elevant.core.documents import Cluster, CorefCorpus, CorefMention, Document, Span
from elevant.core.errors import InputError
from elevant.core.limits import LONGEST_ARTICLE
from elevant.core.records import Article, Corpus, Mention, Reading, Role

from .candidates import read_candidates
from .mention_lists import MentionList
from .references import as_reference

#: What messages call a source that is no file.
RECORDS = "records"
SHAPES = """Give a path, spaCy's Docs, Articles, or one of these:
  [("doc1", 0, 5, "Q90"), ...]       a tuple a mention: article, start, end, entity
  [[(0, 5, "Q90"), ...], ...]        a list an article: start, end, entity
  [{"text": "Paris", "labels": [(0, 5, "Q90")]}, ...]      or "predictions"
  a data frame with the columns article_id, start, end, entity
  [[(0, 1), (4, 4)], ...]            a document's clusters: first and last token"""
#: Stands for each word of a key that is nothing but clusters.
NO_WORD = "_"

_ENTITIES = 'An entity is such as "Q90", 17, None, or candidates: [("Q90", 0.8), ("Q830149", 0.2)].'
_PATH = Path(RECORDS)
#: The types of pandas' missing values.
_NO_VALUES = ("NAType", "NaTType")


def plain_value(value: Any, number: int | None = None) -> Any:
    """As JSON would have it. NaN becomes None."""
    try:
        return msgspec.json.decode(msgspec.json.encode(value, enc_hook=plain_form))
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(RECORDS, number, f"{error}.", SHAPES) from error


def plain_form(value: Any) -> Any:
    """Of a value that msgspec does not know."""
    if hasattr(value, "tolist"):  # NumPy's and PyTorch's arrays and scalars.
        return value.tolist()
    if hasattr(value, "kb_id_") and hasattr(value, "start_char"):  # spaCy's spans.
        return value.start_char, value.end_char, value.kb_id_ or None
    if type(value).__name__ in _NO_VALUES:
        return None
    if hasattr(value, "isoformat"):
        return value.isoformat()
    if isinstance(value, Mapping):
        return dict(value)
    if (
        isinstance(value, Iterable)
        and not hasattr(value, "columns")
        and not hasattr(value, "vocab")
    ):
        return list(value)
    raise TypeError(f"a record cannot hold a value of type {type(value).__name__}")


def read_nested(values: list[Any] | dict[str, Any], reading: Reading) -> Corpus | CorefCorpus:
    """How deep the first number lies tells the shape. The keys of a dict name the articles."""
    names = list(values) if isinstance(values, dict) else [None] * len(values)
    parts = list(values.values()) if isinstance(values, dict) else values
    depth, first = _innermost(parts) or (2, [])
    if depth == 1 and isinstance(values, list):
        return _flat(parts, reading.role)
    if depth == 2 and len(first) == 2 and isinstance(values, list):
        return _clusters([None], [parts], reading)
    if depth == 3:
        return _clusters(names, parts, reading)
    articles = []
    for number, (name, rows) in enumerate(zip(names, parts, strict=True), start=1):
        if not isinstance(rows, list):
            raise _misshapen(rows, number, "list of mentions")
        mentions = [_mention(row, reading.role, number) for row in rows]
        articles.append(Article(None, mentions, name, line=number))
    return Corpus(RECORDS, articles)


def are_entities(items: Any) -> bool:
    """Whether it has nothing but an entity for each mention, as a classifier's targets do."""
    if not (isinstance(items, list) and items):
        return False
    first = items[0]
    is_scalar = getattr(first, "ndim", None) == 0 or type(first).__name__ in _NO_VALUES
    return is_scalar or isinstance(first, str | int | float | None)


def read_entities(items: Any, role: Role) -> Corpus:
    """Each becomes an article with one mention, and so is paired by its place."""
    if not isinstance(values := plain_value(items), list):
        raise InputError(
            RECORDS, None, "the gold is a list of entities, and this is not.", _ENTITIES
        )
    articles = []
    is_ranked = role == "predictions" and any(isinstance(value, list | dict) for value in values)
    for number, value in enumerate(values, start=1):
        if is_ranked and isinstance(value, str | int) and value != -1:
            value = [value]
        if isinstance(value, list) and len(value) == 2 and isinstance(value[1], float):
            value = [value]
        set_entity(mention := Mention(0, 1), value, role, number)
        articles.append(Article(None, [mention], line=number))
    return Corpus(RECORDS, articles)


def set_entity(mention: Mention, given: Any, role: Role, number: int, scores: Any = None) -> None:
    """For a label, a list has several ids. For a prediction, it has the candidates."""
    given = _whole(given)
    if isinstance(given, list | dict) and role == "predictions":
        candidates = read_candidates(given, scores, _PATH, number)
        mention.candidates, mention.candidate_scores = candidates
        mention.reference = candidates.best
    elif type(given) is int and given < 0:
        check_is_no_padding(given, number)
    elif all(type(one) in (str, int) for one in (given if isinstance(given, list) else [given])):
        mention.reference = as_reference(given)
    elif given is not None:
        raise InputError(RECORDS, number, f"{_shown(given)} is no entity.", _ENTITIES)


def check_is_no_padding(entity: int, number: int | None) -> None:
    """Training code marks with -100 what is not to be scored."""
    if entity < -1:
        hint = "Leave out what is padding. For an unknown entity, give None or -1."
        raise InputError(RECORDS, number, f"{entity} is no entity's id.", hint)


def _innermost(values: list[Any], depth: int = 0) -> tuple[int, list[Any]] | None:
    """The first list that starts with something other than a list, and its depth."""
    if values and not isinstance(values[0], list):
        return depth, values
    found = (_innermost(value, depth + 1) for value in values if isinstance(value, list))
    return next(filter(None, found), None)


def _flat(rows: list[Any], role: Role) -> Corpus:
    mentions = MentionList(_PATH)
    for number, row in enumerate(rows, start=1):
        name = _whole(row[0]) if isinstance(row, list) and len(row) in (4, 5) else None
        if type(name) not in (str, int):
            raise _misshapen(row, number, "(article, start, end, entity)")
        mention = _mention(row[1:], role, number, row)
        mention.line = number
        mentions.add(str(name), number, mention)
    return mentions.corpus()


def _mention(row: Any, role: Role, number: int, whole: Any = None) -> Mention:
    """A confidence may follow the entity."""
    try:
        start, end, entity, *more = row
        mention = Mention(_offset(start), _offset(end))
        if more:
            [mention.confidence] = msgspec.convert(more, tuple[float | None], strict=False)
    except (TypeError, ValueError) as error:
        shape = "(article, start, end, entity)" if whole else "(start, end, entity)"
        raise _misshapen(whole or row, number, shape) from error
    set_entity(mention, entity, role, number)
    return mention


def _whole(value: Any) -> Any:
    """An array has one type, so beside a confidence its whole numbers are floats."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _offset(value: Any) -> int:
    """Beside a title, an array's numbers are texts."""
    return value if type(value) is int else msgspec.convert(value, int, strict=False)


def _clusters(names: list[Any], documents: list[Any], reading: Reading) -> CorefCorpus:
    """A response counts the key's tokens. A key gets as many as its mentions need."""
    corpus = CorefCorpus(RECORDS, [], has_offsets=True)
    is_inclusive = reading.inclusive_end is not False
    for number, (name, clusters) in enumerate(zip(names, documents, strict=True), start=1):
        if not isinstance(clusters, list) or not all(isinstance(one, list) for one in clusters):
            raise _misshapen(clusters, number, "list of clusters")
        spans = [[_span(pair, is_inclusive, number) for pair in one] for one in clusters if one]
        document = Document(name=name, words=[], source=RECORDS, line=number)
        if reading.role == "predictions":
            document.listed = [list(one) for one in spans]
        else:
            document.words = [NO_WORD] * max((end for one in spans for _, end in one), default=1)
            document.clusters = [
                Cluster(str(n), [CorefMention(*span) for span in one])
                for n, one in enumerate(sorted(spans, key=min))
            ]
        corpus.documents.append(document)
    return corpus


def _span(pair: Any, is_inclusive: bool, number: int) -> Span:
    try:
        start, end = map(_offset, pair)
    except (TypeError, ValueError) as error:
        raise _misshapen(pair, number, "(first token, last token)") from error
    if not 0 <= start < end + is_inclusive <= LONGEST_ARTICLE:
        hint = f"Tokens count from 0 to {LONGEST_ARTICLE:,} at most, and an end follows its start."
        raise InputError(RECORDS, number, f"{_shown(pair)} is no span.", hint)
    return start, end + is_inclusive


def _misshapen(value: Any, number: int, wanted: str) -> InputError:
    return InputError(RECORDS, number, f"{_shown(value)} is no {wanted}.", SHAPES)


def _shown(value: Any) -> str:
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:59]}…"
