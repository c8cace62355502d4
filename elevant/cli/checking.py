"""Commands on files that store nothing."""

from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Any

import typer

from elevant.cli import input_options as reading
from elevant.cli.answers import print_results
from elevant.cli.messages import note, say, warn
from elevant.cli.opening import opened
from elevant.cli.options import (
    AverageOption,
    DbOption,
    EntitiesOption,
    FormatOption,
    MeasureOption,
    RawOption,
    SignatureOption,
    UnknownsOption,
)
from elevant.core.choices import Unit
from elevant.core.wording import count, quoted
from elevant.render.cells import printable
from elevant.render.formats import Format

app = typer.Typer()


@app.command()
def score(
    gold: Annotated[
        Path,
        typer.Argument(metavar="GOLD", help="The labels: a file, a folder or a stored benchmark."),
    ],
    predicted: Annotated[Path, typer.Argument(metavar="PREDICTED", help="The system's output.")],
    input_format: reading.InputFormatOption = None,
    offsets: reading.OffsetsOption = "code-points",
    inclusive_end: reading.InclusiveEndOption = None,
    gold_format: Annotated[
        str | None, typer.Option(metavar="NAME", help="--input-format for GOLD.")
    ] = None,
    gold_offsets: Annotated[Unit, typer.Option(help="--offsets for GOLD.")] = "code-points",
    gold_inclusive_end: Annotated[
        bool | None,
        typer.Option(
            "--gold-inclusive-end/--gold-exclusive-end",
            help="--inclusive-end or --exclusive-end for GOLD.",
        ),
    ] = None,
    field: reading.FieldOption = None,
    select: reading.SelectOption = None,
    encoding: reading.EncodingOption = None,
    place: reading.PlaceOption = "next",
    gold_field: Annotated[
        str | None, typer.Option(metavar="NAME", help="--field for GOLD.")
    ] = None,
    gold_select: Annotated[
        str | None, typer.Option(metavar="FILE.sql", help="--select for GOLD.")
    ] = None,
    gold_encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="--encoding for GOLD.")
    ] = None,
    texts: reading.TextsOption = None,
    split: reading.SplitOption = None,
    lenient: reading.LenientOption = False,
    custom_kb: reading.CustomKbOption = False,
    types: reading.TypesOption = None,
    no_unknowns: reading.NoUnknownsOption = False,
    antecedents: reading.AntecedentsOption = None,
    match: reading.MatchOption = None,
    singletons: reading.SingletonsOption = None,
    zeros: reading.ZerosOption = None,
    by_position: reading.ByPositionOption = False,
    unknowns: UnknownsOption = "ignored",
    measure: MeasureOption = "standard",
    average: AverageOption = "micro",
    entities: EntitiesOption = None,
    signature: SignatureOption = False,
    form: FormatOption = Format.TABLE,
    raw: RawOption = False,
    db: DbOption = None,
    bformat: reading.BenchmarkFormatAlias = None,
    pformat: reading.PredictionFormatAlias = None,
    custom_kb_alias: reading.CustomKbAlias = False,
) -> None:
    """Score an output against a gold file, and store nothing.

    The workspace's knowledge base is used, if there is one. --input-format, --offsets,
    --inclusive-end, --field, --select and --encoding apply to PREDICTED only.

    Example: elevant score gold.ttl predictions.jsonl
    """
    from elevant.ingest.options import OutputOptions, SourceOptions
    from elevant.questions.options import Convention
    from elevant.questions.scores import new_scores
    from elevant.workspace.file_scores import trying

    convention = Convention(measure, average, entities)
    of_gold = SourceOptions(
        input_format=gold_format or bformat,
        offsets=gold_offsets,
        inclusive_end=gold_inclusive_end,
        field=gold_field,
        select=gold_select,
        encoding=gold_encoding,
    )
    options = OutputOptions(
        input_format=input_format or pformat,
        offsets=offsets,
        inclusive_end=inclusive_end,
        texts=texts,
        split=split,
        lenient=lenient,
        custom_kb=custom_kb or custom_kb_alias,
        types=types,
        field=field,
        select=select,
        encoding=encoding,
        place=place,
        antecedents=antecedents,
        match=match,
        singletons=singletons,
        zeros=zeros,
        by_position=by_position,
    )
    with opened(db) as workspace, ExitStack() as stack:
        reader, changes = stack.enter_context(
            trying(
                workspace, gold, predicted, unknowns, not no_unknowns, of_gold, options, convention
            )
        )
        kept = stack.pop_all()
    # The progress bar is gone by now, and the temporary workspace is still there.
    with kept:
        for warning in changes.warnings:
            warn(warning)
        for remark in changes.notes:
            note(remark)
        scores = new_scores(reader, changes, convention)
        print_results(scores, form=form, raw=raw, signature=signature)


@app.command()
def check(
    path: Annotated[Path, typer.Argument(metavar="PATH", help="A benchmark: a file or a folder.")],
    input_format: reading.InputFormatOption = None,
    texts: reading.TextsOption = None,
    split: reading.SplitOption = None,
    offsets: reading.OffsetsOption = "code-points",
    inclusive_end: reading.InclusiveEndOption = None,
    lenient: reading.LenientOption = False,
    custom_kb: reading.CustomKbOption = False,
    field: reading.FieldOption = None,
    select: reading.SelectOption = None,
    encoding: reading.EncodingOption = None,
    form: FormatOption = Format.TABLE,
    raw: RawOption = False,
    bformat: reading.BenchmarkFormatAlias = None,
    custom_kb_alias: reading.CustomKbAlias = False,
) -> None:
    """List what is wrong or suspect in a benchmark file.

    It exits with 1 if add-benchmark would refuse the file.

    Example: elevant check my-benchmark.ttl
    """
    from elevant.workspace import Workspace

    found = Workspace.check(
        path,
        input_format=input_format or bformat,
        texts=texts,
        split=split,
        offsets=offsets,
        inclusive_end=inclusive_end,
        lenient=lenient,
        custom_kb=custom_kb or custom_kb_alias,
        field=field,
        select=select,
        encoding=encoding,
    )
    rows = list(found)
    if form != Format.TABLE:
        print_results(found, form=form, raw=raw)
    for row in rows if form == Format.TABLE else ():
        print(printable(_described(row)))
    kinds = Counter(row["kind"] for row in rows)
    listed = ", ".join(f"{number:,} {kind}" for kind, number in kinds.most_common())
    say(f"{count(len(rows), 'finding')}: {listed}." if rows else "Nothing is suspect.")
    if any(row["severity"] == "error" for row in rows):
        raise typer.Exit(1)


def _described(finding: dict[str, Any]) -> str:
    """On one line however long it is, so that grep can pick a kind."""
    places = []
    if finding["line"] is not None:
        places.append(f"line {finding['line']}")
    if finding["article_id"] is not None:
        places.append(
            f"article {finding['article_id'].rpartition('/')[2] or finding['article_id']}"
        )
    if finding["start_char"] is not None:
        text = "" if finding["text"] is None else f" {quoted(finding['text'], 40)}"
        places.append(f"{finding['start_char']}-{finding['end_char']}{text}")
    parts = f"{finding['severity']} {finding['kind']}", ", ".join(places), finding["message"]
    return ": ".join(filter(None, parts))
