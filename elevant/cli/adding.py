"""Commands that put benchmarks and outputs into the workspace."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from elevant.cli import input_options as reading
from elevant.cli.answers import print_results
from elevant.cli.answers import reading as opened_for_reading
from elevant.cli.messages import report_changes
from elevant.cli.opening import opened
from elevant.cli.options import DbOption, FormatOption, RawOption, ReplaceOption, UnknownsOption
from elevant.core.errors import InputError
from elevant.render.formats import Format

if TYPE_CHECKING:
    from elevant.core.changes import Changes
    from elevant.store.connection import Unknowns

app = typer.Typer()

_PATH_HELP = "A file, compressed or not, a folder, or - for standard input."


@app.command()
def evaluate(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Files, or folders of them.")
    ],
    match: reading.SpanMatchOption = None,
    replace: ReplaceOption = False,
    unknowns: UnknownsOption = "ignored",
    form: FormatOption = Format.TABLE,
    raw: RawOption = False,
    db: DbOption = None,
) -> None:
    """Load and score ELEVANT's benchmark and output files.

    They are <benchmark>.benchmark.jsonl and <experiment>.<benchmark>.linked_articles.jsonl.

    Example: elevant evaluate benchmarks/ evaluation-results/
    """
    with opened(db) as workspace:
        changes = workspace.evaluate(*paths, match=match, replace=replace)
    report_scores(db, changes, unknowns, form, raw)


@app.command()
def add_benchmark(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A short name for it.")],
    path: Annotated[Path, typer.Argument(metavar="PATH", help=_PATH_HELP)],
    title: reading.TitleOption = None,
    description: reading.DescriptionOption = None,
    input_format: reading.InputFormatOption = None,
    texts: reading.TextsOption = None,
    split: reading.SplitOption = None,
    offsets: reading.OffsetsOption = "code-points",
    inclusive_end: reading.InclusiveEndOption = None,
    lenient: reading.LenientOption = False,
    custom_kb: reading.CustomKbOption = False,
    types: reading.TypesOption = None,
    field: reading.FieldOption = None,
    select: reading.SelectOption = None,
    encoding: reading.EncodingOption = None,
    match: reading.SpanMatchOption = None,
    no_unknowns: reading.NoUnknownsOption = False,
    replace: ReplaceOption = False,
    db: DbOption = None,
    bformat: reading.BenchmarkFormatAlias = None,
    title_alias: reading.TitleAlias = None,
    custom_kb_alias: reading.CustomKbAlias = False,
) -> None:
    """Add a benchmark, in any format.

    Example: elevant add-benchmark reuters Reuters-128.ttl
    """
    _check_order(name, path)
    with opened(db) as workspace:
        changes = workspace.add_benchmark(
            name,
            path,
            title=title or title_alias,
            description=description,
            labels_unknowns=not no_unknowns,
            replace=replace,
            input_format=input_format or bformat,
            texts=texts,
            split=split,
            offsets=offsets,
            inclusive_end=inclusive_end,
            lenient=lenient,
            custom_kb=custom_kb or custom_kb_alias,
            types=types,
            field=field,
            select=select,
            encoding=encoding,
            match=match,
        )
    report_changes(changes)


@app.command()
def add_experiment(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A short name for this run.")],
    path: Annotated[Path, typer.Argument(metavar="PATH", help=_PATH_HELP)],
    benchmark: Annotated[
        str, typer.Option("--benchmark", "-b", metavar="NAME", help="The benchmark it was run on.")
    ],
    linker: Annotated[
        str | None, typer.Option(metavar="NAME", help="The system that made it.")
    ] = None,
    group: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Put the run in a group whose scores are averaged, such as one system's seeds. "
            "An empty name takes it out of its group.",
        ),
    ] = None,
    title: reading.TitleOption = None,
    description: reading.DescriptionOption = None,
    input_format: reading.InputFormatOption = None,
    split: reading.SplitOption = None,
    offsets: reading.OffsetsOption = "code-points",
    inclusive_end: reading.InclusiveEndOption = None,
    lenient: reading.LenientOption = False,
    custom_kb: reading.CustomKbOption = False,
    types: reading.TypesOption = None,
    field: reading.FieldOption = None,
    select: reading.SelectOption = None,
    encoding: reading.EncodingOption = None,
    place: reading.PlaceOption = "next",
    antecedents: reading.AntecedentsOption = None,
    match: reading.MatchOption = None,
    singletons: reading.SingletonsOption = None,
    zeros: reading.ZerosOption = None,
    by_position: reading.ByPositionOption = False,
    replace: ReplaceOption = False,
    unknowns: UnknownsOption = "ignored",
    form: FormatOption = Format.TABLE,
    raw: RawOption = False,
    db: DbOption = None,
    pformat: reading.PredictionFormatAlias = None,
    title_alias: reading.TitleAlias = None,
    custom_kb_alias: reading.CustomKbAlias = False,
) -> None:
    """Add and score a system's output, in any format.

    Example: elevant add-experiment my-run predictions.jsonl --benchmark reuters
    """
    _check_order(name, path)
    with opened(db) as workspace:
        changes = workspace.add_experiment(
            name,
            path,
            benchmark=benchmark,
            title=title or title_alias,
            description=description,
            linker=linker,
            group=group,
            replace=replace,
            input_format=input_format or pformat,
            split=split,
            offsets=offsets,
            inclusive_end=inclusive_end,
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
    report_scores(db, changes, unknowns, form, raw)


def _check_order(name: str, path: Path) -> None:
    # Unlike Path.exists, this does not raise on a name that is too long for a file.
    if os.access(name, os.F_OK) and not os.access(path, os.F_OK) and str(path) != "-":
        hint = f"If {name} is the file, swap the two: the name comes first."
        raise InputError(path, None, "there is no such file or folder.", hint)


def report_scores(
    db: Path | None, changes: "Changes", unknowns: "Unknowns", form: Format, raw: bool = False
) -> None:
    """Say what a write did, and print the scores of the experiments that it was given."""
    from elevant.questions.scores import new_scores

    report_changes(changes)
    if changes.experiments or form != Format.TABLE:
        with opened_for_reading(db, unknowns) as reader:
            print_results(new_scores(reader, changes), form=form, raw=raw)


@app.command("add-table")
def add_table(
    name: Annotated[str, typer.Argument(metavar="NAME", help="What queries call it.")],
    file: Annotated[Path, typer.Argument(metavar="FILE", help="CSV with a header, or Parquet.")],
    encoding: reading.EncodingOption = None,
    replace: ReplaceOption = False,
    db: DbOption = None,
) -> None:
    """Store a table of your own, for your SQL to join.

    Example: elevant add-table genres genres.csv
    """
    with opened(db) as workspace:
        changes = workspace.add_table(name, file, encoding=encoding, replace=replace)
    report_changes(changes)
