"""Plain records: what loaders make of files, and what callers may pass in place of files."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, Struct

from elevant.core.choices import SpanMatch
from elevant.core.documents import CorefCorpus

Role = Literal["labels", "predictions"]
ReferenceStyle = Literal["ids", "titles", "verbatim", "joined"]
Rank = Annotated[int, Meta(ge=-(10**18), le=10**18)]
#: The start and the end of a prediction that is only a string, or that its text lacks.
NOWHERE = -1


class Mention(Struct, gc=False, forbid_unknown_fields=True):
    """A label or a prediction. Offsets count code points, and the end is exclusive."""

    start: int
    end: int
    #: An id, a URL or a Wikipedia title, or a list of ids. None means NIL.
    reference: str | None = None
    #: The mention's own text, where the source gives it.
    text: str | None = None
    #: Predictions only: the higher, the surer.
    confidence: float | None = None
    #: Predictions only: the references that the linker chose among.
    candidates: Sequence[str] = ()
    #: Labels only: the entity's name, which takes precedence over the KB's.
    name: str | None = None
    #: Labels only: its type ids, likewise.
    types: Sequence[str] | None = None
    id: str | int | None = None
    #: Labels only: the `id` of the label that this one is another reading of.
    parent: str | int | None = None
    #: Labels only: finding it is no error, and neither is missing it.
    optional: bool = False
    #: Labels only: it refers back, as a pronoun does. None lets its text decide.
    coref: bool | None = None
    #: Where it stands in its file, for messages, if not on its article's line.
    line: int | None = None
    #: The file's own type for it, such as PER.
    tag: str | None = None
    #: Predictions only: its place among those on its span. The lowest is the best.
    rank: Rank | None = None
    #: Predictions only: a score for each of the candidates. The higher, the better.
    candidate_scores: Sequence[float] | None = None
    #: The source's other fields for it, which scores can be sliced by.
    attributes: Mapping[str, Any] | None = None


class Reply(Struct, forbid_unknown_fields=True):
    """What a language model wrote. It takes the benchmark's text to read that."""

    content: str
    #: The text that it was asked about, if the file gives that too.
    about: str | None = None
    #: It is a line of a text file, and so perhaps only a part of a reply.
    is_line: bool = False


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
    #: That file, if it is one of a folder's.
    source: str | None = None
    #: The file also lists each label's children, and does not agree with `parent` on them.
    has_misnamed_children: bool = False
    #: The start and the end of each token in turn, if it is paired with others token by token.
    token_edges: Sequence[int] | None = None
    #: The source's other fields for it, such as a genre, which scores can be sliced by.
    attributes: Mapping[str, Any] | None = None
    #: In an output: a language model's reply, which the mentions are to be read from.
    reply: Reply | None = None


class Corpus(Struct):
    """All that a loader found in a source."""

    #: Names the source in messages.
    source: str
    articles: list[Article]
    #: What a bare word is: an id, a Wikipedia title, or ("verbatim") an id even if it is a URL.
    #: "joined" is verbatim, with several ids joined by | + , or ;.
    reference_style: ReferenceStyle = "titles"
    warnings: list[str] = []
    #: The texts were rebuilt from tokens or markup, so their white space is not the original's.
    has_loose_spacing: bool = False
    #: It is a list of mentions, and so lacks the articles that have none.
    lists_mentions: bool = False
    #: The format's ends are inclusive. They stand in the records as they do in the file.
    has_inclusive_ends: bool = False
    #: Its texts lie in other files, and it is of no use without them.
    needs_texts: bool = False
    #: It is only the part that `Reading.split` asked for.
    is_split: bool = False
    #: How the format's own scorer matches spans, and so the default for a benchmark.
    match: SpanMatch = "word"
    #: The name of the loader that read it. It is filled in for the loader.
    input_format: str | None = None
    #: It has no offsets. Each article's id names one label, whose span its mentions take.
    names_labels: bool = False
    #: What can be read again in the place of `source`, if that is no path.
    file: Path | None = None
    #: Its articles come in any order, as the results of a batch of requests do.
    is_unordered: bool = False


class Reading(Struct, frozen=True):
    """What a loader is asked for."""

    #: "labels" or "predictions".
    role: Role
    #: The part of a benchmark that is wanted, if not all: "train", "dev" or "test".
    split: str | None = None
    #: The file is one of a folder's.
    is_in_folder: bool = False
    #: What the user says of the spans' ends. Only a loader of coreference has to heed it.
    inclusive_end: bool | None = None
    #: The field that the user has picked, for a loader that has `fields`.
    field: str | None = None
    #: A query on the file as the table `input`, which takes the place of a loader.
    select: str | None = None
    #: The text's encoding, where it is not UTF-8 and has no byte order mark.
    encoding: str | None = None


class Loader(Struct, frozen=True):
    """A format that can be read."""

    #: What `--input-format` calls it.
    name: str
    #: Is given a file's first lines, and says whether they are in this format.
    recognises: Callable[[str], bool]
    #: Reads one file, and raises `InputError` if it is faulty.
    read: Callable[[Path, Reading], Corpus | CorefCorpus]
    #: Names the field of a file that `read` takes by default, then the others that it could take.
    fields: Callable[[Path, Reading], list[str]] | None = None


class Metadata(Struct, kw_only=True):
    """What people are told about a benchmark or an experiment. None leaves a value as it is."""

    title: str | None = None
    description: str | None = None
    linker: str | None = None
    linking_seconds: float | None = None
    settings: Mapping[str, Any] | None = None
    versions: Mapping[str, str] | None = None
    #: An empty name takes an experiment out of its group.
    run_group: str | None = None


class Origin(NamedTuple):
    """How to read an output again, so that it need not be kept in memory."""

    path: Path
    input_format: str
    reading: Reading
