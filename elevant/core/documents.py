"""Plain records of coreference. Words count from 0 in their document, and ends are exclusive."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct

#: A span of words: (start, end).
Span = tuple[int, int]


class CorefMention(Struct, gc=False):
    """Most mentions are just a span. One of empty nodes alone has `start == end`."""

    start: int
    end: int
    #: The head word, where the file marks one.
    head: int | None = None
    #: All its words, if it has gaps.
    words: tuple[int, ...] | None = None
    #: The empty nodes that it holds, as positions in `Document.empty_nodes`.
    empty_nodes: tuple[int, ...] = ()
    #: The one of them that is its head, which makes it a zero.
    empty_head: int | None = None
    #: The Wikipedia title of its entity, where the file gives one.
    reference: str | None = None
    #: Where it starts in its file, for messages.
    line: int | None = None

    @property
    def tokens(self) -> Sequence[int]:
        return self.words or range(self.start, self.end)


class Cluster(Struct):
    """The mentions of one entity in one document."""

    id: str
    mentions: list[CorefMention]


class Link(Struct, gc=False):
    """A resolver's choice of an antecedent."""

    anaphor: Span
    antecedent: Span
    score: float | None = None
    #: The names of the rules that made it.
    rules: tuple[str, ...] = ()
    line: int | None = None


class EmptyNode(Struct, gc=False):
    """A word that is understood but not written, such as a dropped subject."""

    sentence: int
    #: Its id in that sentence: 5.1 is (5, 1).
    id: tuple[int, int]
    word: str
    #: Its parents' ids in the sentence, each with the relation.
    dependencies: tuple[tuple[str, str], ...] = ()


class Document(Struct, kw_only=True):
    """A text with its key or its response. A layer has one item a word, or is None."""

    #: As the file gives it: in CoNLL-2012, all that follows `#begin document`.
    name: str | None = None
    #: As the file spells them, so a bracket may be -LRB-.
    words: list[str]
    #: The first word of each sentence.
    sentence_starts: list[int] = []
    #: In the order in which the file first names them.
    clusters: list[Cluster] = []
    #: None if the resolver's links are not known.
    links: list[Link] | None = None
    #: "-" for a word without a speaker.
    speakers: list[str] | None = None
    lemmas: list[str] | None = None
    #: The treebank's own tags: for English, the Penn Treebank's.
    tags: list[str] | None = None
    #: Universal Dependencies' tags and features, such as PRON and Number=Sing|Person=3.
    universal_tags: list[str] | None = None
    features: list[str] | None = None
    #: Constituency trees as CoNLL-2012 writes them, such as (TOP(S(NP*).
    parse_bits: list[str] | None = None
    #: Dependency trees: each word's governor (-1 for none) and its relation to it.
    governors: list[int] | None = None
    relations: list[str] | None = None
    #: (start, end, label). None if the file has no such layer.
    named_entities: list[tuple[int, int, str]] | None = None
    empty_nodes: list[EmptyNode] = []
    #: The running text and each word's characters in it, where the file gives them.
    text: str | None = None
    offsets: list[Span] | None = None
    title: str | None = None
    url: str | None = None
    #: The file's id of each sentence, if it gives all of them one.
    sentence_ids: list[str] | None = None
    #: A language model wrote it. Its words may differ from the key's, and ## is an empty node.
    is_generated: bool = False
    #: Clusters that only the key's words can place: of strings, or of spans of those words.
    listed: list[list[str | Span]] | None = None
    #: The lists that a reply has before `listed`. They may be examples, drafts or parts of it.
    earlier_lists: Sequence[list[list[str | Span]]] = ()
    #: The file's other fields for it, such as a genre.
    attributes: Mapping[str, Any] | None = None
    #: Its words were put together from word pieces, so case, accents and rare words may be lost.
    has_loose_words: bool = False
    #: Its file, where it starts there and where each word stands, for messages.
    source: str | None = None
    line: int | None = None
    word_lines: list[int] = []

    @property
    def sentences(self) -> list[Span]:
        starts = self.sentence_starts or [0]
        return list(zip(starts, [*starts[1:], len(self.words)], strict=True))

    @property
    def shows_heads(self) -> bool:
        """Whether the head of any span can be found in its own trees."""
        return bool(self.governors or self.parse_bits) or not self.words

    @property
    def mentions(self) -> list[CorefMention]:
        return [mention for cluster in self.clusters for mention in cluster.mentions]


def stand_in_name(place: int) -> str:
    """What written files call a document that has no name, by its place in the key."""
    return f"({place}); part 000"


class CorefCorpus(Struct):
    """All that a loader found in a source."""

    #: Names the source in messages.
    source: str
    documents: list[Document]
    #: CorefUD files are scored by the rules of the CRAC shared tasks, others by CoNLL-2012's.
    is_corefud: bool = False
    #: Its mentions were given as numbers, not as brackets.
    has_offsets: bool = False
    warnings: list[str] = []
    #: The name of the loader that read it.
    input_format: str | None = None
    #: What can be read again in the place of `source`, if that is no path.
    file: Path | None = None
