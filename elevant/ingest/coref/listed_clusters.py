"""Clusters that only the key's words can place: of strings, or of offsets without tokens."""

from bisect import bisect_left, bisect_right

from msgspec.structs import replace

from elevant.core.choices import Place
from elevant.core.documents import Cluster, CorefMention, Document, Span
from elevant.core.errors import InputError
from elevant.core.wording import count
from elevant.ingest.coref.checks import title_of
from elevant.ingest.coref.running_text import running_text
from elevant.ingest.drafts import Choice, answer_among
from elevant.ingest.string_places import Places, words_of

NOT_IN_TEXT = " (not in the text)"


def with_token_spans(response: Document, source: str) -> Document:
    """For a response on the key's words, whose offsets count those."""
    if response.listed is None:
        return response
    spans = [[span for span in one if isinstance(span, tuple)] for one in response.listed]
    for start, end in (span for one in spans for span in one):
        if not 0 <= start < end <= len(response.words):
            problem = (
                f"in document {title_of(response)}, [{start}, {end - 1}] is no span of the key's "
                f"{count(len(response.words), 'token')}."
            )
            hint = 'Give the tokens that the offsets count as "tokens".'
            raise InputError(response.source or source, response.line, problem, hint)
    return replace(response, clusters=_clusters(spans), listed=None)


def _clusters(spans: list[list[Span]]) -> list[Cluster]:
    numbered = sorted((min(one), number, one) for number, one in enumerate(spans) if one)
    return [Cluster(str(n), [CorefMention(*span) for span in one]) for _, n, one in numbered]


def without_drafts(response: Document, key: Document) -> tuple[Document, set[Choice]]:
    """With only the clusters that are its answer, and how those were chosen."""

    def places_of(clusters: list[list[str | Span]]) -> set[Span | str]:
        placed, _ = from_lists(replace(response, listed=clusters), key, "next")
        return {
            placed.words[m.start] if m.start >= len(key.words) else (m.start, m.end)
            for m in placed.mentions
        }

    lists = [*response.earlier_lists, response.listed or []]
    clusters, choices = answer_among(lists, places_of)
    return replace(response, listed=clusters, earlier_lists=()), choices


def from_lists(response: Document, key: Document, place: Place) -> tuple[Document, int]:
    """The response on the key's words, and the number of mentions that found no place left.

    A string that the text lacks becomes a word after the last, which no key can have.
    """
    finder, words, clusters, surplus = _FreePlaces(key), list(key.words), [], 0
    for listed in response.listed or ():
        spans, after = list[Span](), 0
        for given in listed:
            span = finder.take(given, after) if isinstance(given, str) else given
            if span and span[1] <= len(key.words):
                spans.append(span)
                after = span[1]
            elif isinstance(given, str) and not finder.has(given):
                spans.append((len(words), len(words) + 1))
                words.append(given + NOT_IN_TEXT)
            else:
                surplus += 1
        clusters.append(spans)
    for listed, spans in zip(response.listed or (), clusters, strict=True):
        if place == "all":
            finder.take_all([given for given in listed if isinstance(given, str)], spans)
    return replace(response, words=words, clusters=_clusters(clusters), listed=None), surplus


class _FreePlaces:
    """Mentions may be nested, so a place is free until a mention has exactly that span."""

    def __init__(self, key: Document) -> None:
        text, offsets = running_text(key)
        self._places = Places(text)
        self._starts, self._ends = [start for start, _ in offsets], [end for _, end in offsets]
        self._left: dict[tuple[str, ...], list[Span]] = {}
        self._taken: set[Span] = set()
        self._found: set[tuple[str, ...]] = set()

    def has(self, string: str) -> bool:
        return words_of(string) in self._found

    def take(self, string: str, after: int) -> Span | None:
        """The first after the cluster's previous mention, or failing that the first of all."""
        left = self._spans(words_of(string))
        while left:
            span = left.pop(bisect_left(left, (after, 0)) % len(left))
            if span not in self._taken:
                self._taken.add(span)
                return span
        return None

    def take_all(self, strings: list[str], spans: list[Span]) -> None:
        """Add the places that are left, but none within another mention of the cluster."""
        covered = {word for span in spans for word in range(*span)}
        for words in sorted(dict.fromkeys(map(words_of, strings)), key=len, reverse=True):
            for span in self._left.pop(words, ()):
                if span not in self._taken and covered.isdisjoint(range(*span)):
                    self._taken.add(span)
                    covered.update(range(*span))
                    spans.append(span)

    def _spans(self, words: tuple[str, ...]) -> list[Span]:
        if words not in self._left:
            self._left[words] = [
                (bisect_right(self._ends, start), bisect_left(self._starts, end))
                for start, end in self._places.of(words)
            ]
            if self._left[words]:
                self._found.add(words)
        return self._left[words]
