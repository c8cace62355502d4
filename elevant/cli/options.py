"""The options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from elevant.output.formats import Format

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
    typer.Option(help="Whether entities that are not in the KB must be found too."),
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
    bool, typer.Option("--replace", help="Replace other content that has the same name.")
]
