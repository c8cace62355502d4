"""A list of candidates as files write it: names, objects or pairs, with or without scores."""

import math
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from elevant.core.errors import InputError
from elevant.core.records import Corpus

from .field_names import NAMES, first_named

_NAME_KEYS = [*NAMES["entity"], "prediction", "id", "name", "label", "text"]
_SCORE_KEYS = [*NAMES["confidence"], "prob", "logit"]
_EXPECTED = 'List them as "Paris", as ["Paris", 0.9] or as {"entity": "Paris", "score": 0.9}.'


class Candidates(NamedTuple):
    names: list[str]
    scores: list[float] | None

    @property
    def best(self) -> str | None:
        """The first of those with the highest score."""
        place = self.scores.index(max(self.scores)) if self.scores else 0
        return self.names[place] if self.names else None


def read_candidates(given: Any, scores: Any, path: Path, line: int | None) -> Candidates:
    """`scores` is a list beside them, or None."""
    try:
        return as_candidates(given, scores)
    except ValueError as error:
        raise InputError(path, line, str(error), _EXPECTED) from error


def as_candidates(given: Any, scores: Any) -> Candidates:
    """Raises ValueError."""
    listed = given or []
    if isinstance(given, dict):
        # It is one candidate's fields, or else it has a score for each name.
        key = _keys(tuple(given))[0] or ""
        is_one = key.islower() and type(given[key]) is not float
        listed = [given] if is_one else list(given.items())
    if not isinstance(listed, list | tuple):
        raise ValueError("the candidates are no list.")
    if not scores and all(type(item) is str for item in listed):
        return Candidates(list(listed), None)
    pairs = list(map(_name_and_score, listed))
    if scores and pairs:
        if not isinstance(scores, list | tuple) or len(scores) != len(pairs):
            raise ValueError("the candidates' scores are no list with one for each candidate.")
        pairs = [(name, _score(score)) for (name, _), score in zip(pairs, scores, strict=True)]
    known = [score for _, score in pairs if score is not None]
    if pairs and len(known) == len(pairs):
        return Candidates([name for name, _ in pairs], known)
    # Where some have no score, the order alone keeps what the others' scores say.
    pairs.sort(key=lambda pair: math.inf if pair[1] is None else -pair[1])
    return Candidates([name for name, _ in pairs], None)


@lru_cache(maxsize=64)
def _keys(given: tuple[Any, ...]) -> tuple[str | None, str | None]:
    names = list(map(str, given))
    return first_named(_NAME_KEYS, names), first_named(_SCORE_KEYS, names)


def _name_and_score(item: Any) -> tuple[str, float | None]:
    name, score = item, None
    if isinstance(item, dict):
        name_key, score_key = _keys(tuple(item))
        name, score = item.get(name_key, item), item.get(score_key)
    elif isinstance(item, list | tuple) and len(item) == 2:
        name, score = reversed(item) if isinstance(item[1], str) else item
    if name is None:
        name = "NIL"
    if type(name) not in (str, int):
        raise ValueError(f"the candidate {name!r:.40} is no title and no id of an entity.")
    return str(name), _score(score)


def _score(given: Any) -> float | None:
    try:
        score = math.nan if given is None else float(given)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"a candidate has the score {given!r:.40}, which is no number.") from None
    return score if math.isfinite(score) else None


def with_lists_of_one(corpus: Corpus) -> Corpus:
    """Where a ranked list stands in the entity's place, a lone entity is a list too."""
    mentions = [mention for article in corpus.articles for mention in article.mentions]
    if any(mention.candidates for mention in mentions):
        for mention in mentions:
            if not mention.candidates and isinstance(mention.reference, str):
                mention.candidates = [mention.reference]
    return corpus
