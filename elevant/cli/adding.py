"""Commands that put benchmarks and outputs into the workspace."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from elevant.cli.messages import report_changes
from elevant.cli.opening import opened
from elevant.cli.options import DbOption, FormatOption, RawOption, ReplaceOption, UnknownsOption
from elevant.cli.printing import print_caveats, print_scores
from elevant.output.formats import Format

if TYPE_CHECKING:
    from elevant.changes import Changes
    from elevant.storage.connection import Unknowns

app = typer.Typer()


@app.command()
def evaluate(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Files, or folders of them.")
    ],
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
        changes = workspace.evaluate(*paths, replace=replace)
    report_scores(db, changes, unknowns, form, raw)


def report_scores(
    db: Path | None, changes: "Changes", unknowns: "Unknowns", form: Format, raw: bool = False
) -> None:
    """Say what a write did, and print the scores of the experiments that it was given."""
    from elevant.reports import tables
    from elevant.reports.selection import Selection

    report_changes(changes)
    if changes.experiments or form != Format.TABLE:
        selection = Selection(runs=changes.experiments)
        with opened(db) as workspace, workspace._reading(unknowns) as reader:
            scores, caveats = (
                tables.results(reader, selection, None),
                tables.caveats(reader, selection),
            )
        print_scores(scores, form, raw)
        print_caveats(caveats)
