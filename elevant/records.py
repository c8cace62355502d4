"""Plain records: what loaders make of files, and what callers may pass in place of files."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

Role = Literal["labels", "predictions"]
ReferenceStyle = Literal["ids", "titles", "verbatim"]


class Mention(Struct, gc=False, forbid_unknown_fields=True):
    """A label or a prediction. Offsets count code points, and the end is exclusive."""

    start: int
    end: int
    #: An id, a URL or a Wikipedia title. None means NIL.
    reference: str | None = None
    #: The mention's own text, where the source gives it.
    text: str | None = None
    #: Predictions only.
    confidence: float | None = None
    candidates: Sequence[str] = ()
    #: Labels only: the entity's name and type ids, which take precedence over the KB's.
    name: str | None = None
    types: Sequence[str] | None = None
    #: Labels only: `parent` is the `id` of the label that this one is another reading of.
    id: str | int | None = None
    parent: str | int | None = None
    optional: bool = False
    coref: bool | None = None
    #: Where it stands in its file, for messages, if not on its article's line.
    line: int | None = None


class Article(Struct, forbid_unknown_fields=True):
    """A text with its labels or its predictions. An output may leave the text out."""

    text: str | None = None
    mentions: Sequence[Mention] = ()
    id: str | int | None = None
    title: str | None = None
    url: str | None = None
    #: The part of the text that is labelled. The default is all of it.
    evaluation_span: tuple[int, int] | None = None
    #: The text's own links, as (start, end, target).
    hyperlinks: Sequence[tuple[int, int, str]] = ()
    #: In an output: the copy of the benchmark's labels that it carries, if any.
    labels: Sequence[Mention] | None = None
    #: Where it stands in its file, for messages.
    line: int | None = None


class Corpus(Struct):
    """All that a loader found in a source."""

    #: Names the source in messages.
    source: str
    articles: list[Article]
    reference_style: ReferenceStyle = "titles"
    warnings: list[str] = []


class Metadata(Struct, kw_only=True):
    """What people are told about a benchmark or an experiment. None leaves a value as it is."""

    title: str | None = None
    description: str | None = None
    linker: str | None = None
    linking_seconds: float | None = None
