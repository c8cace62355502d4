"""The options of the commands that read a benchmark or an output."""

from pathlib import Path
from typing import Annotated

import typer

from elevant.core.choices import AnyMatch, Match, Place, Singletons, SpanMatch, Split, Unit, Zeros

InputFormatOption = Annotated[
    str | None,
    typer.Option(
        "--input-format",
        metavar="NAME",
        help="The file's format, such as nif, aida-conll or csv.",
        show_default="told from the content",
    ),
]
TextsOption = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="A folder of the articles' texts, if the file has none."),
]
SplitOption = Annotated[Split | None, typer.Option(help="Only this part of AIDA-CoNLL.")]
OffsetsOption = Annotated[Unit, typer.Option(help="What the file's offsets count.")]
InclusiveEndOption = Annotated[
    bool | None,
    typer.Option(
        "--inclusive-end/--exclusive-end",
        help="Whether a mention's end is its last character, or the one after.",
        show_default="as the format says",
    ),
]
LenientOption = Annotated[
    bool,
    typer.Option(
        "--lenient", help="Go on although mentions do not match the text, or end past it."
    ),
]
CustomKbOption = Annotated[
    bool, typer.Option("--custom-kb", help="Take entity ids as they are, never as titles.")
]
TypesOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="TYPE,...", help="Keep only mentions of these entity types, by id or by name."
    ),
]
FieldOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="The key or column to read, where the file has several that could hold the links.",
    ),
]
SelectOption = Annotated[
    str | None,
    typer.Option(
        metavar="FILE.sql",
        help="Read a JSON, CSV or Parquet file of any layout by this query on the table input.",
    ),
]
EncodingOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The file's encoding, such as cp1252.", show_default="UTF-8"),
]
PlaceOption = Annotated[
    Place,
    typer.Option(help="Where a mention without offsets goes: to its next free place, or to all."),
]
SpanMatchOption = Annotated[
    SpanMatch | None,
    typer.Option(
        "--match",
        help="Whether a prediction needs a label's exact span, or may differ within its words.",
        show_default="exact for HIPE, PubTator, BioC and BigBIO, else word",
    ),
]
NoUnknownsOption = Annotated[
    bool,
    typer.Option("--no-unknowns", help="The benchmark leaves unknown entities unlabelled."),
]
TitleOption = Annotated[str | None, typer.Option(metavar="TEXT", help="The name shown to people.")]
DescriptionOption = Annotated[
    str | None, typer.Option(metavar="TEXT", help="What it is, in words.")
]

AntecedentsOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Coreference: the resolver's links.")
]
MatchOption = Annotated[
    AnyMatch | None,
    typer.Option(
        help="How spans are matched. Coreference takes exact, partial or head. Links take "
        "word or exact, which is set once for the whole benchmark.",
        show_default="as the format says",
    ),
]
CorefMatchOption = Annotated[
    Match | None,
    typer.Option(help="Coreference: how mentions are matched.", show_default="as the format says"),
]
SingletonsOption = Annotated[
    Singletons | None,
    typer.Option(
        help="Coreference: whether clusters of one mention count.",
        show_default="as the format says",
    ),
]
ZerosOption = Annotated[
    Zeros | None,
    typer.Option(
        help="Coreference: whether CorefUD's zeros are paired by dependencies or by position.",
        show_default="as the format says",
    ),
]
ByPositionOption = Annotated[
    bool,
    typer.Option(
        "--by-position",
        help="Coreference: ignore the words, and match mentions by token position alone.",
    ),
]

# ELEVANT's spellings.
BenchmarkFormatAlias = Annotated[str | None, typer.Option("-bformat", hidden=True)]
PredictionFormatAlias = Annotated[str | None, typer.Option("-pformat", hidden=True)]
TitleAlias = Annotated[str | None, typer.Option("--displayed_name", hidden=True)]
CustomKbAlias = Annotated[bool, typer.Option("--custom_kb", hidden=True)]
