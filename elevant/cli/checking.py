"""Commands on files that store nothing."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Literal

import typer

from elevant.cli import input_options as reading
from elevant.cli.adding import print_new_scores
from elevant.cli.messages import note, warn
from elevant.cli.opening import opened
from elevant.cli.options import DbOption, FormatOption, RawOption, UnknownsOption
from elevant.output.formats import Format

app = typer.Typer()


@app.command()
def score(
    gold: Annotated[Path, typer.Argument(metavar="GOLD", help="The labels: a file or a folder.")],
    predicted: Annotated[Path, typer.Argument(metavar="PREDICTED", help="The system's output.")],
    input_format: reading.InputFormatOption = None,
    offsets: reading.OffsetsOption = "code-points",
    inclusive_end: reading.InclusiveEndOption = None,
    gold_format: Annotated[
        str | None, typer.Option(metavar="NAME", help="--input-format for GOLD.")
    ] = None,
    gold_offsets: Annotated[
        Literal["code-points", "utf-16", "bytes"], typer.Option(help="--offsets for GOLD.")
    ] = "code-points",
    gold_inclusive_end: Annotated[
        bool | None,
        typer.Option("--gold-inclusive-end/--gold-exclusive-end", help="The same for GOLD."),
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
    by_position: reading.ByPositionOption = False,
    unknowns: UnknownsOption = "ignored",
    form: FormatOption = Format.TABLE,
    raw: RawOption = False,
    db: DbOption = None,
    bformat: reading.BenchmarkFormatAlias = None,
    pformat: reading.PredictionFormatAlias = None,
    custom_kb_alias: reading.CustomKbAlias = False,
) -> None:
    """Score an output against a gold file, and store nothing.

    The workspace's knowledge base is used, if there is one. --input-format, --offsets and
    --inclusive-end concern PREDICTED.

    Example: elevant score gold.ttl predictions.jsonl
    """
    from elevant.ingest.options import OutputOptions, SourceOptions

    of_gold = SourceOptions(
        input_format=gold_format or bformat, offsets=gold_offsets, inclusive_end=gold_inclusive_end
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
        antecedents=antecedents,
        match=match,
        singletons=singletons,
        by_position=by_position,
    )
    with opened(db) as workspace, ExitStack() as stack:
        reader, changes = stack.enter_context(
            workspace._trying(gold, predicted, unknowns, not no_unknowns, of_gold, options)
        )
        kept = stack.pop_all()
    # The progress bar is gone by now, and the temporary workspace is still there.
    with kept:
        for warning in changes.warnings:
            warn(warning)
        for remark in changes.notes:
            note(remark)
        print_new_scores(reader, changes, form, raw)
