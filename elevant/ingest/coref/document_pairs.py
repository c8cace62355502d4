"""Finding the key's document for each document of a response."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from elevant.core.documents import CorefCorpus, Document
from elevant.core.errors import InputError
from elevant.core.wording import count, quoted, some_of
from elevant.ingest.coref.running_text import comparable
from elevant.ingest.word_alignment import runs_in
from elevant.loaders import stem

_CONLL_NAME = re.compile(r"\((.*)\);?\s*(?:part\s+(\d{1,9}))?")
_WITH_PART = re.compile(r"(.+)_(\d{1,9})")
# Resolvers that were trained on OntoNotes want one of its genres before a name.
_GENRE = re.compile(r"^(bc|bn|mz|nw|pt|tc|wb)[_/:]")

#: A document's name proper, and its part.
_Reading = tuple[str, int]


def split_name(name: str) -> _Reading:
    """("story", 2) for CoNLL-2012's `(story); part 002`. Any other name is part 0 of itself."""
    conll = _CONLL_NAME.fullmatch(name)
    return (conll[1], int(conll[2] or 0)) if conll else (name, 0)


def article_ids(documents: Sequence[Document]) -> list[str]:
    """The shortest form of the names that tells all apart. Else the files' names, or positions."""
    is_folder = len({document.source for document in documents}) > 1
    names = [d.name or (stem(Path(d.source or "")) if is_folder else "") for d in documents]
    parts = [split_name(name) for name in names]
    has_parts = any(part for _, part in parts)
    short = [f"{base}_{part}" if has_parts else base for base, part in parts]
    for ids in (short, names):
        if all(ids) and all(names) and len(set(ids)) == len(ids):
            return ids
    return [str(position) for position in range(len(names))]


def check_names(corpus: CorefCorpus) -> None:
    seen: set[str] = set()
    for document in corpus.documents:
        if document.name in seen:
            problem = f"the document {quoted(document.name or '')} comes a second time."
            hint = "Give each document a name or a part of its own. Was the file written to twice?"
            raise InputError(document.source or corpus.source, document.line, problem, hint)
        if document.name:
            seen.add(document.name)


def pair_documents(response: CorefCorpus, key: Sequence[Document]) -> list[int | None]:
    """Each document's place in the key, or None. By name; without names by text, else by order."""
    if not all(document.name for document in (*key, *response.documents)):
        return _unnamed(response, key)
    places = pair_names([d.name or "" for d in response.documents], [d.name or "" for d in key])
    if all(place is None for place in places):
        theirs, ours = (
            some_of(quoted(d.name or "") for d in side) for side in (key, response.documents)
        )
        problem = f"none of its documents is in the key. It has {ours}, and the key has {theirs}."
        hint = "Documents are paired by name. Check that the response was made for this key."
        raise InputError(response.source, response.documents[0].line, problem, hint)
    return places


def pair_generated(response: CorefCorpus, key: Sequence[Document]) -> list[int | None]:
    """By name, else by the runs of words that only one document of the key has, else by order."""
    documents = response.documents
    names, ids = [d.name or "" for d in documents], article_ids(key)
    if all(names):
        places = pair_names(names, [d.name or "" for d in key])
        if any(place is not None for place in places):
            return places
        if sorted(names) == sorted(ids):
            return pair_names(names, ids)
    homes: dict[tuple[str, ...], int | None] = {}
    for number, document in enumerate(key):
        for run in runs_in(document.words):
            homes[run] = number if homes.get(run, number) == number else None
    places, best = [None] * len(documents), dict[int, tuple[int, int]]()
    for number, document in enumerate(documents):
        votes = Counter(
            home for run in runs_in(document.words) if (home := homes.get(run)) is not None
        )
        for home, shared in votes.most_common(1):
            best[home] = max(best.get(home, (0, 0)), (shared, number))
    for home, (_, number) in best.items():
        places[number] = home
    if len(documents) == len(key):
        # Nothing in a list of clusters would show a wrong order, and a batch's is arbitrary.
        unplaced = [d for d, place in zip(documents, places, strict=True) if place is None]
        if all(names) and len(unplaced) > 1 and (stray := [d for d in unplaced if d.listed]):
            problem = f"the key has no document {quoted(stray[0].name or '')}."
            hint = (
                f"Give each reply its document's name, such as {quoted(ids[0])}. "
                "To pair them by order, give none a name."
            )
            raise InputError(stray[0].source or response.source, stray[0].line, problem, hint)
        left = iter(sorted(set(range(len(key))) - set(best)))
        return [next(left) if place is None else place for place in places]
    return places if best else pair_documents(response, key)


def pair_names(names: Sequence[str], known: Sequence[str]) -> list[int | None]:
    """Equal names first. Of the rest, `(story); part 000` is also story_0, story and nw_story."""
    exact = {name: place for place, name in enumerate(known)}
    places = [exact.get(name) for name in names]
    plain: dict[_Reading, set[int]] = defaultdict(set)
    stripped: dict[_Reading, set[int]] = defaultdict(set)
    for place in set(range(len(known))) - set(places):
        for reading in _readings(known[place]):
            plain[reading].add(place)
            stripped[_without_genre(reading)].add(place)
    for number, name in enumerate(names):
        if places[number] is None:
            readings = _readings(name)
            found = set().union(*(plain[reading] for reading in readings)) or set().union(
                *(stripped[reading] | plain[_without_genre(reading)] for reading in readings)
            )
            places[number] = found.pop() if len(found) == 1 else None
    claims = Counter(places)
    return [place if claims[place] == 1 else None for place in places]


def _readings(name: str) -> list[_Reading]:
    with_part = _WITH_PART.fullmatch(name)
    return [split_name(name), *([(with_part[1], int(with_part[2]))] if with_part else [])]


def _without_genre(reading: _Reading) -> _Reading:
    return _GENRE.sub("", reading[0]), reading[1]


def _unnamed(response: CorefCorpus, key: Sequence[Document]) -> list[int | None]:
    def letters(document: Document) -> str:
        return "".join([comparable(word, True) for word in document.words])

    free: dict[str, list[int]] = defaultdict(list)
    for place, document in reversed(list(enumerate(key))):
        free[letters(document)].append(place)
    copies = [free[letters(document)] for document in response.documents]
    places = [same.pop() if same else None for same in copies]
    if None not in places:
        return places
    if len(places) == len(key):
        # Those that are left go by order. Aligning them shows where their words differ.
        left = iter(sorted(set(range(len(key))) - set(places)))
        return [next(left) if place is None else place for place in places]
    stray = response.documents[places.index(None)]
    problem = (
        f"the document that starts {quoted(' '.join(stray.words[:8]))} has a text that the key "
        f"lacks. It cannot be paired by name, nor by order: the key has "
        f"{count(len(key), 'document')}, and the response {len(places):,}."
    )
    hint = "Name the documents on both sides, or check that the response was made for this key."
    raise InputError(stray.source or response.source, stray.line, problem, hint)
