"""Commands that print scores, errors and the answers to queries."""

import sys
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from elevant.cli.messages import note, warn
from elevant.cli.opening import opened
from elevant.cli.options import (
    BenchmarkFilter,
    DbOption,
    ExperimentFilter,
    FormatOption,
    RawOption,
    UnknownsOption,
)
from elevant.cli.printing import print_breakdown, print_caveats, print_rows, print_scores
from elevant.output.formats import Format

if TYPE_CHECKING:
    from elevant.reader import Reader
    from elevant.reports.selection import Selection
    from elevant.result import Result

app = typer.Typer()

_ERRORS_IN_A_TERMINAL = 50


@app.command()
def results(
    by: Annotated[
        Literal["category", "group", "type", "mention-type", "detection"] | None,
        typer.Option(help="Break the score down, or score mention detection alone."),
    ] = None,
    benchmark: BenchmarkFilter = None,
    experiment: ExperimentFilter = None,
    unknowns: UnknownsOption = "ignored",
    form: FormatOption = Format.TABLE,
    raw: RawOption = False,
    db: DbOption = None,
) -> None:
    """Print each experiment's score, or its errors by category.

    Example: elevant results --by category --benchmark kore50
    """
    from elevant.reports import tables
    from elevant.reports.selection import Selection

    selection = Selection(benchmark, experiment)
    with opened(db) as workspace, workspace._reading(unknowns) as reader:
        result = tables.results(reader, selection, by)
        shows_groups = by == "category" and form == Format.TABLE
        groups = tables.results(reader, selection, "group") if shows_groups else None
        caveats = selection_caveats(reader, selection)
        lacks_names = by == "mention-type" and not reader.query("FROM entities LIMIT 1").rows
    if by in (None, "detection"):
        print_scores(result, form, raw)
    else:
        print_breakdown(result, form, raw, groups)
    print_caveats(caveats)
    if lacks_names:
        note("without a KB, every entity that the benchmark does not name counts as named.")


@app.command()
def errors(
    category: Annotated[
        str | None,
        typer.Option("--category", "-c", metavar="NAME", help="Only this category or group."),
    ] = None,
    benchmark: BenchmarkFilter = None,
    experiment: ExperimentFilter = None,
    unknowns: UnknownsOption = "ignored",
    limit: Annotated[
        int | None,
        typer.Option(
            min=0, help="At most this many; 0 for all.", show_default="50 as a table, else all"
        ),
    ] = None,
    form: FormatOption = Format.TABLE,
    raw: RawOption = False,
    db: DbOption = None,
) -> None:
    """Print the errors in their context.

    Example: elevant errors --category metonymy --experiment refined
    """
    from elevant.reports import tables
    from elevant.reports.selection import Selection

    selection = Selection(benchmark, experiment)
    most = _ERRORS_IN_A_TERMINAL if limit is None and form == Format.TABLE else limit or None
    with opened(db) as workspace, workspace._reading(unknowns) as reader:
        found = tables.errors(reader, selection, category, most)
        total = (
            tables.count_errors(reader, selection, category) if len(found) == most else len(found)
        )
        caveats = selection_caveats(reader, selection)
        missing = tables.unavailable_categories(reader, selection) if category else {}
    if form == Format.TABLE:
        from elevant.cli.error_list import print_error_list

        print_error_list(list(found))
    else:
        print_rows(found, form, raw)
    print_caveats(caveats)
    if category in missing:
        warn(f"for some or all of these experiments, {category} is {missing[category]}.")
    elif total > len(found):
        note(f"these are the first {len(found):,} of {total:,} errors. See all with --limit 0.")
    elif not total:
        note("there is no such error.")


@app.command()
def sql(
    query: Annotated[
        str, typer.Argument(help="A query in DuckDB's SQL, or - to read it from stdin.")
    ],
    unknowns: UnknownsOption = "ignored",
    form: FormatOption = Format.TABLE,
    raw: RawOption = False,
    db: DbOption = None,
) -> None:
    """Run a query on the workspace, read-only.

    Example: elevant sql "SELECT category, count(*) FROM errors GROUP BY ALL"
    """
    with opened(db) as workspace:
        result = workspace.query(sys.stdin.read() if query == "-" else query, unknowns=unknowns)
    print_rows(result, form, raw)


def selection_caveats(reader: "Reader", selection: "Selection") -> "Result":
    """The selected experiments' caveats. That there is no such experiment is said at once."""
    from elevant.reports import tables

    if not reader.query(f"FROM experiments WHERE {selection.condition(reader)} LIMIT 1").rows:
        warn("no experiment matches. `elevant list` shows what the workspace holds.")
    return tables.caveats(reader, selection)
