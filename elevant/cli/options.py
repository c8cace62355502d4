"""The options that several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal

import typer

from elevant.core.errors import QueryError
from elevant.questions.options import Average, Entities, Measure
from elevant.render.formats import Format

DbOption = Annotated[
    Path | None,
    typer.Option(
        "--db",
        metavar="PATH",
        envvar="ELEVANT_DB",
        help="The workspace file.",
        show_default="db/elevant.duckdb",
    ),
]
FormatOption = Annotated[Format, typer.Option("--format", help="How to print the rows.")]
RawOption = Annotated[
    bool,
    typer.Option("--raw", help="In CSV and TSV, do not put ' before text such as =SUM(A1)."),
]
UnknownsOption = Annotated[
    Literal["ignored", "required"],
    typer.Option(
        help="Whether a system must also find the mentions that are labelled NIL, and call "
        "them NIL."
    ),
]
BenchmarkFilter = Annotated[
    str | None,
    typer.Option("--benchmark", "-b", metavar="REGEX", help="Only benchmarks whose name matches."),
]
ExperimentFilter = Annotated[
    str | None,
    typer.Option(
        "--experiment", "-e", metavar="REGEX", help="Only experiments whose name matches."
    ),
]
ReplaceOption = Annotated[
    bool, typer.Option("--replace", help="If the name is taken, replace what is stored under it.")
]
OverwriteOption = Annotated[bool, typer.Option("--replace", help="Overwrite existing files.")]
CategoryOption = Annotated[
    str | None,
    typer.Option("--category", "-c", metavar="NAME", help="Only this category or group."),
]
LimitOption = Annotated[
    int | None,
    typer.Option(
        min=0,
        metavar="N",
        help="At most this many; 0 for all.",
        show_default="50 as a table, else all",
    ),
]
MeasureOption = Annotated[
    Measure,
    typer.Option(help="How links are matched: by our rules, or as GERBIL and neleval do it."),
]
AverageOption = Annotated[
    Average,
    typer.Option(
        help="Over all mentions, or over articles. An empty article scores 0 in macro, as in "
        "neleval, and 1 in macro-gerbil."
    ),
]
EntitiesOption = Annotated[
    Entities | None,
    typer.Option(
        help="Whether a --measure counts known entities, unknown (NIL) ones, or all.",
        show_default="known; all if unknowns are required",
    ),
]
SignatureOption = Annotated[
    bool,
    typer.Option(
        "--signature", help="Add the benchmark's hash, the rules, the KB and the version."
    ),
]
TaskOption = Annotated[
    Literal["linking", "coreference"] | None,
    typer.Option(help="Which task to show, if the experiments do both."),
]
SliceOption = Annotated[
    str | None,
    typer.Option(
        "--slice",
        metavar="NAME",
        help="Score each slice: by popularity, ambiguity, length, seen, an attribute such as "
        "genre, or a slice of your own.",
    ),
]
TrainOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="For --slice seen: the benchmark with the training data."),
]
TreeOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="For coreference: the spanning tree that defines errors."),
]


def _checked_chart(path: Path | None) -> Path | None:
    if path is not None and path.suffix.lower() not in (".svg", ".png", ".pdf"):
        raise typer.BadParameter("End the file's name in .svg, .png or .pdf.")
    return path


ChartOption = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE", callback=_checked_chart, help="Also draw a chart: .svg, .png or .pdf."
    ),
]


@contextmanager
def checking_usage() -> Iterator[None]:
    """Options that do not go together are bad usage, not bad input."""
    try:
        yield
    except QueryError as error:
        raise typer.BadParameter(f"{error.problem} {error.hint}") from error
