"""What every linker is given, and what it must give back."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from elevant.core.errors import ElevantError
from elevant.core.records import NOWHERE, Mention, ReferenceStyle
from elevant.core.wording import count
from elevant.loaders import STYLES_OF_OTHER_KBS

Span = tuple[int, int]
#: Tells the user something that cannot wait for the end of a long run.
Notify = Callable[[str], None]


class LinkerError(ElevantError):
    """A linker cannot be set up, or has failed on a text."""


class Document(NamedTuple):
    text: str
    #: Names it in messages, as in `article "d7"`.
    place: str
    #: The mentions to disambiguate. None leaves it to the linker to find them.
    spans: Sequence[Span] | None = None
    #: Its benchmark and its position there, if it has any.
    origin: tuple[str, int] | None = None


class RawReply(Struct):
    """What a language model wrote about a stretch of a document."""

    start_char: int
    end_char: int
    reply: str
    #: These three are as the server reports them, if it does.
    model: str | None
    prompt_tokens: int | None
    completion_tokens: int | None
    #: What had to be put right to read it.
    repairs: list[str]


#: A position among the documents that were given, and that document's mentions.
Linked = tuple[int, list[Mention]]
Answers = Generator[Linked, None, None]


class Linker(ABC):
    name: str
    takes_spans = False
    #: It gives no answer for a document that it fails on, and goes on.
    skips_failed = False
    #: It may name strings that the text lacks. Their offsets are NOWHERE.
    invents_strings = False
    reference_style: ReferenceStyle = "titles"

    def __init__(self) -> None:
        #: All that decides the output. It is stored with an experiment, so it holds no secret.
        self.settings: dict[str, Any] = {}
        self.versions: dict[str, str] = {}
        #: What else tells it from a linker of the same name. Only a digest of it is written down.
        self.identity: tuple[object, ...] = ()
        #: With `versions`, it changes whenever the answers may. None if that cannot be told.
        self.fingerprint: object = None
        #: By its position, the replies behind a document that has been yielded, until taken.
        self.replies: dict[int, list[RawReply]] = {}

    @abstractmethod
    def link(self, documents: Sequence[Document]) -> Answers:
        """Yield each document's mentions once they are known, in any order, or raise."""

    def style_on(self, benchmark_style: ReferenceStyle) -> ReferenceStyle:
        """How its references are read. A benchmark with ids of its own takes them as they are."""
        return benchmark_style if benchmark_style in STYLES_OF_OTHER_KBS else self.reference_style

    def unsynced(self, articles: Iterable[tuple[str, Sequence[Mention]]]) -> list[str]:
        """The texts of these mentions that it linked before `kb sync` had looked them up."""
        return []

    def close(self) -> None:  # noqa: B027
        """Let go of what was opened."""


def check_mentions(linker: Linker, document: Document, mentions: Sequence[Mention]) -> None:
    """Stop at the first text with a faulty answer, not after the last."""
    for mention in mentions:
        is_invented = linker.invents_strings and mention.start == NOWHERE
        if not (is_invented or 0 <= mention.start <= mention.end <= len(document.text)):
            raise LinkerError(
                f"{linker.name} gave the span {mention.start}-{mention.end} for {document.place}, "
                f"which has {count(len(document.text), 'character')}.",
                "Offsets count characters (code points) from 0, and the end is exclusive.",
            )
        if mention.confidence is not None and not math.isfinite(mention.confidence):
            raise LinkerError(
                f"{linker.name} gave the confidence {mention.confidence} for {document.place}.",
                "A confidence is a finite number, or is left out.",
            )
