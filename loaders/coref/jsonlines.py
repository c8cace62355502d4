"""The JSON lines of e2e-coref and its forks, wl-coref, fastcoref and maverick."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, chain, pairwise
from pathlib import Path

from msgspec import Struct

from elevant.coref.records import Cluster, CorefCorpus, CorefMention, Document, Span
from elevant.errors import InputError
from elevant.records import Role
from elevant.wording import count, quoted

from ..roles import swapped
from ..text_files import read_json_lines

_Clusters = list[list[tuple[int, int]]]

_EXPECTED = (
    "A line has the text as sentences, cased_words, tokens or text, and lists of [start, end]."
)
_GENRES = ("bc", "bn", "mz", "nw", "pt", "tc", "wb")
_MARKERS = ("[CLS]", "[SEP]", "[PAD]", "<s>", "</s>", "<pad>")
# How WordPiece marks a word's later pieces, and how SentencePiece and byte pairs mark its first.
_PIECE_MARK = re.compile("^(##(?=.)|[▁Ġ])")
_TOKEN = re.compile(r"-[LR][RSC]B-|\w+|\S")


class _Line(Struct):
    doc_key: str | int | None = None
    document_id: str | int | None = None
    part_id: int | None = None
    text: str | None = None
    sentences: list[list[str]] | None = None
    tokens: list[str | list[str]] | None = None
    cased_words: list[str] | None = None
    subtoken_map: list[int] | None = None
    sentence_map: list[int] | None = None
    sent_id: list[int] | None = None
    speakers: list[list[str | int | None] | str | int | None] | None = None
    speaker: list[str | int | None] | None = None
    clusters: _Clusters | None = None
    predicted_clusters: _Clusters | None = None
    span_clusters: _Clusters | None = None
    clusters_token_offsets: _Clusters | None = None
    clusters_char_offsets: _Clusters | None = None
    clusters_strings: list[list[str]] | None = None


class _FaultError(Exception):
    """A problem and its hint, which the caller gives a place."""


def read_jsonlines(path: Path, role: Role) -> CorefCorpus:
    """A file with `clusters` and `predicted_clusters` is a key and a response in one."""
    lines = list(read_json_lines(path, _Line, _EXPECTED))
    has_predictions = any(line.predicted_clusters is not None for _, line in lines)
    has_key = any(line.clusters for _, line in lines)
    if role == "labels" and not has_key and any(line.predicted_clusters for _, line in lines):
        raise swapped(path, lines[0][0], role)
    documents = []
    for number, line in lines:
        try:
            document = _document(line, has_predictions and role == "predictions")
        except _FaultError as fault:
            problem, hint = fault.args
            place = f"in document {quoted(name)}, " if (name := _name(line)) else ""
            raise InputError(path, number, place + problem, hint) from None
        document.name, document.source, document.line = _name(line), str(path), number
        documents.append(document)
    return CorefCorpus(str(path), documents)


def _name(line: _Line) -> str | None:
    name = line.document_id if line.doc_key is None else line.doc_key
    # A genre alone is what e2e-coref asks for in place of a name.
    if name in (None, "", *_GENRES):
        return None
    return str(name) if line.part_id is None else f"({name}); part {line.part_id:03}"


def _document(line: _Line, is_predicted: bool) -> Document:
    if is_predicted:
        given = [line.predicted_clusters]
    else:
        given = [line.span_clusters, line.clusters_token_offsets, line.clusters]
    clusters = next((clusters for clusters in given if clusters is not None), None)
    if clusters is None and line.text is not None and line.clusters_char_offsets is not None:
        inclusive = [[(s, e + 1) for s, e in cluster] for cluster in line.clusters_char_offsets]
        return _from_text(line.text, inclusive, None)
    if clusters is None:
        wanted = "predicted_clusters" if is_predicted else "clusters"
        raise _FaultError(f"there is no list {wanted}.", "For no mention, give an empty list.")
    if line.subtoken_map is not None and line.sentences is not None:
        return _from_pieces(line, line.sentences, line.subtoken_map, clusters)
    sentences = _sentences(line)
    if sentences is not None:
        return _from_words(line, sentences, clusters)
    if line.text is None:
        raise _FaultError("there is no text.", _EXPECTED)
    return _from_text(line.text, clusters, None if is_predicted else line.clusters_strings)


def _sentences(line: _Line) -> list[list[str]] | None:
    if line.cased_words is not None:
        return [line.cased_words]
    if line.sentences is not None or line.tokens is None:
        return line.sentences
    return [[word for item in line.tokens for word in ([item] if isinstance(item, str) else item)]]


def _from_words(line: _Line, sentences: list[list[str]], clusters: _Clusters) -> Document:
    words = list(chain.from_iterable(sentences))
    starts = sorted(set(accumulate(map(len, sentences), initial=0)) - {len(words)})
    if line.sent_id is not None and len(line.sent_id) == len(words):
        starts = _changes(line.sent_id)
    is_inclusive = clusters is not line.span_clusters
    return Document(
        words=words,
        sentence_starts=starts,
        speakers=_speakers(line, len(words)),
        clusters=_clusters(clusters, len(words), "token", is_inclusive, lambda s, e: (s, e)),
    )


def _from_pieces(
    line: _Line, segments: list[list[str]], word_of: list[int], clusters: _Clusters
) -> Document:
    pieces = list(chain.from_iterable(segments))
    steps = {later - earlier for earlier, later in pairwise([0, *word_of])}
    if len(word_of) != len(pieces) or not steps <= {0, 1}:
        problem = f"subtoken_map does not number the words of its {count(len(pieces), 'piece')}."
        raise _FaultError(problem, "It needs a number for each piece, rising from 0 without gaps.")
    words = [""] * (word_of[-1] + 1 if word_of else 0)
    firsts: dict[int, int] = {}
    for number, (piece, word) in enumerate(zip(pieces, word_of, strict=True)):
        if piece not in _MARKERS:
            words[word] += _PIECE_MARK.sub("", piece)
            firsts.setdefault(word, number)
    speakers = _speakers(line, len(pieces))
    starts = [0] if words else []
    if line.sentence_map is not None and len(line.sentence_map) == len(pieces):
        starts = _changes([line.sentence_map[firsts.get(w, 0)] for w in range(len(words))])
    return Document(
        words=words,
        sentence_starts=starts,
        speakers=speakers and [speakers[firsts.get(word, 0)] for word in range(len(words))],
        clusters=_clusters(
            clusters, len(pieces), "piece", True, lambda s, e: (word_of[s], word_of[e - 1] + 1)
        ),
        has_loose_words=True,
    )


def _from_text(text: str, clusters: _Clusters, strings: list[list[str]] | None) -> Document:
    """Tokens are words and signs, and also end wherever a mention starts or ends."""
    cuts = sorted({offset for cluster in clusters for span in cluster for offset in span})
    offsets: list[Span] = []
    for token in _TOKEN.finditer(text):
        start, end = token.span()
        offsets += pairwise([start, *cuts[bisect_right(cuts, start) : bisect_left(cuts, end)], end])
    starts = [start for start, _ in offsets]

    def tokens(start: int, end: int) -> Span:
        if not text[start:end].strip():
            raise _FaultError(f"the mention [{start}, {end}] is only white space.", "Delete it.")
        return bisect_left(starts, start), bisect_left(starts, end)

    document = Document(
        words=[text[start:end] for start, end in offsets],
        text=text,
        offsets=offsets,
        clusters=_clusters(clusters, len(text), "character", False, tokens),
    )
    for (start, end), string in zip(chain(*clusters), chain(*strings or ()), strict=False):
        if text[start:end].split() != string.split():
            problem = f"[{start}, {end}] is {quoted(text[start:end])}, not {quoted(string)}."
            raise _FaultError(problem, "Offsets count characters from 0, and the end is exclusive.")
    return document


def _clusters(
    clusters: _Clusters,
    size: int,
    unit: str,
    is_inclusive: bool,
    to_words: Callable[[int, int], Span],
) -> list[Cluster]:
    def mention(start: int, end: int) -> CorefMention:
        if not 0 <= start < end + is_inclusive <= size:
            problem = f"[{start}, {end}] is no span of its {count(size, unit)}."
            hint = (
                f"In this format offsets count {unit}s from 0 across the document, "
                f"and the end is {'inclusive' if is_inclusive else 'exclusive'}."
            )
            raise _FaultError(problem, hint)
        return CorefMention(*to_words(start, end + is_inclusive))

    return [
        Cluster(str(number), [mention(*span) for span in spans])
        for number, spans in enumerate(clusters)
        if spans
    ]


def _speakers(line: _Line, size: int) -> list[str] | None:
    given: Iterable[object] = line.speakers or line.speaker or ()
    flat = [one for item in given for one in (item if isinstance(item, list) else [item])]
    speakers = ["-" if one in (None, "", "_", "[SPL]") else str(one) for one in flat]
    return speakers if len(speakers) == size and set(speakers) - {"-"} else None


def _changes(numbers: Sequence[int]) -> list[int]:
    return [
        place for place, number in enumerate(numbers) if not place or number != numbers[place - 1]
    ]
