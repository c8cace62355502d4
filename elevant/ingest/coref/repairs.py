"""Putting a language model's response onto the key's words, whatever it has done to them."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate

from msgspec.structs import replace

from elevant.core.choices import Place
from elevant.core.documents import Cluster, CorefMention, Document, EmptyNode, Span
from elevant.core.wording import count, quoted, some_of
from elevant.ingest.coref.checks import listing, title_of
from elevant.ingest.coref.listed_clusters import NOT_IN_TEXT, from_lists, without_drafts
from elevant.ingest.coref.running_text import comparable
from elevant.ingest.drafts import CONFLICT, CONFLICT_HINT, ConflictingListsError
from elevant.ingest.word_alignment import WORD, counterparts

_EMPTY_NODE = "##"


@dataclass
class Repairs:
    unread: list[str] = field(default_factory=list)
    conflicting: list[str] = field(default_factory=list)
    drafted: list[str] = field(default_factory=list)
    joined: list[str] = field(default_factory=list)
    reworded: list[str] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)
    #: Words that are not the key's, the key's that are lacking or changed, and lost mentions.
    added: int = 0
    lacking: int = 0
    dropped: int = 0

    def warnings(self) -> Iterator[str]:
        if self.unread:
            lead = f"{count(len(self.unread), 'document')} not covered, since the reply is"
            yield listing(f"{lead} a refusal or cannot be read:", self.unread)
        if self.conflicting:
            lead = f"{count(len(self.conflicting), 'document')} not covered, since the reply"
            yield listing(f"{lead} {CONFLICT}. {CONFLICT_HINT}", self.conflicting)
        if self.drafted:
            yield (
                f"{count(len(self.drafted), 'document')} ({some_of(self.drafted)}) with an example "
                "or a draft before the answer, which is left out."
            )
        if self.joined:
            yield (
                f"{count(len(self.joined), 'document')} ({some_of(self.joined)}) with several "
                "lists, which are read as parts of one answer."
            )
        if self.reworded:
            yield (
                f"the words of {count(len(self.reworded), 'document')} "
                f"({some_of(self.reworded)}) are aligned to the key's: {self.lacking:,} changed "
                f"or left out, and {self.added:,} added."
            )
        if self.dropped:
            yield f"{count(self.dropped, 'mention')} with no place among the key's words, dropped."
        if self.absent:
            yield (
                f"{count(len(self.absent), 'mention')} not in the text, each a false mention: "
                f"{some_of(self.absent)}."
            )


def repaired(response: Document, key: Document, place: Place, repairs: Repairs) -> Document | None:
    """None for a refusal, and for whatever else is no answer about this document."""
    named = replace(response, name=response.name or key.name)
    if response.listed is not None:
        try:
            named, choices = without_drafts(named, key)
        except ConflictingListsError:
            repairs.conflicting.append(title_of(key))
            return None
        repairs.drafted += [title_of(key)] * ("repeated" in choices)
        repairs.joined += [title_of(key)] * ("joined" in choices)
        document, surplus = from_lists(named, key, place)
        repairs.absent += [
            quoted(w.removesuffix(NOT_IN_TEXT), 30) for w in document.words[len(key.words) :]
        ]
        repairs.dropped += surplus
        return document
    own = {word for word in key.words if word.startswith(_EMPTY_NODE)}
    is_word = [not word.startswith(_EMPTY_NODE) or word in own for word in response.words]
    words = [word for word, is_real in zip(response.words, is_word, strict=True) if is_real]
    found = _key_words(words, key, bool(response.clusters), repairs)
    if found is None:
        repairs.unread.append(title_of(key))
        return None
    following = iter(found)
    targets = [next(following) if is_real else None for is_real in is_word]
    nodes, node_at = _empty_nodes(targets, is_word, key)
    clusters = []
    for cluster in response.clusters:
        moved = [_moved(mention, targets, node_at) for mention in cluster.mentions]
        repairs.dropped += moved.count(None)
        if kept := [mention for mention in moved if mention]:
            clusters.append(Cluster(cluster.id, kept))
    return replace(named, words=key.words, clusters=clusters, empty_nodes=nodes)


def _key_words(
    words: list[str], key: Document, has_mentions: bool, repairs: Repairs
) -> list[Span | None] | None:
    """The key's words that each word is. CRAC writes _ for a space within a word."""
    ours, theirs = (
        [comparable(w).replace("_", "") or w for w in side] for side in (words, key.words)
    )
    if ours == theirs:
        return [(at, at + 1) for at in range(len(ours))]
    if (skipped := "".join(ours).rfind("".join(theirs))) >= 0:
        found = _by_characters(ours, theirs, skipped)
        kept = len(theirs)
    else:
        found, kept = _by_pieces(ours, theirs)
    if kept < len(theirs) and not (has_mentions and 2 * kept >= min(len(ours), len(theirs))):
        return None
    if kept < len(theirs) or None in found:
        repairs.reworded.append(title_of(key))
        repairs.lacking += len(theirs) - kept
        repairs.added += found.count(None)
    return found


def _by_characters(ours: list[str], theirs: list[str], skipped: int) -> list[Span | None]:
    edges = list(accumulate(map(len, theirs), initial=skipped))
    found: list[Span | None] = []
    for word, end in zip(ours, accumulate(map(len, ours)), strict=True):
        first = max(bisect_right(edges, end - len(word)) - 1, 0)
        last = min(bisect_left(edges, end), len(theirs))
        found.append((first, last) if first < last else None)
    return found


def _by_pieces(ours: list[str], theirs: list[str]) -> tuple[list[Span | None], int]:
    """Also gives the number of the key's words that are unchanged. Either side may split more."""
    own, other = (
        [(at, piece) for at, word in enumerate(side) for piece in WORD.findall(word) or [word]]
        for side in (ours, theirs)
    )
    found: list[Span | None] = [None] * len(ours)
    unmatched = Counter(at for at, _ in other)
    pairs = counterparts([piece for _, piece in own], [piece for _, piece in other])
    for (at, piece), there in zip(own, pairs, strict=True):
        if there is not None:
            word, their_piece = other[there]
            found[at] = (found[at] or (word,))[0], word + 1
            unmatched[word] -= piece == their_piece
    return found, sum(not left for left in unmatched.values())


def _empty_nodes(
    targets: list[Span | None], is_word: list[bool], key: Document
) -> tuple[list[EmptyNode], dict[int, tuple[int, int]]]:
    """The nodes, and by token each one's number and the number of words before it.

    CRAC's converter writes a node after its parent, and leaves out the relation.
    """
    nodes, node_at, before = list[EmptyNode](), {}, 0
    starts, orders = key.sentence_starts or [0], Counter[int]()
    for at, target in enumerate(targets):
        before = target[1] if target else before
        if not is_word[at]:
            sentence = max(bisect_left(starts, before) - 1, 0)
            parent = before - starts[sentence]
            orders[before] += 1
            node_at[at] = len(nodes), before
            nodes.append(EmptyNode(sentence, (parent, orders[before]), "_", ((str(parent), "_"),)))
    return nodes, node_at


def _moved(
    mention: CorefMention, targets: list[Span | None], node_at: dict[int, tuple[int, int]]
) -> CorefMention | None:
    spans = list(filter(None, targets[mention.start : mention.end]))
    nodes = [node_at[at] for at in mention.tokens if at in node_at] if node_at else []
    numbers = tuple(number for number, _ in nodes)
    if spans:
        return CorefMention(spans[0][0], spans[-1][1], empty_nodes=numbers)
    if nodes:
        return CorefMention(nodes[0][1], nodes[0][1], empty_nodes=numbers, empty_head=numbers[0])
    return None
