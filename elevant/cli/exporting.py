"""Commands that write files."""

from pathlib import Path
from typing import Annotated

import typer

from elevant.cli.answers import selection_caveats
from elevant.cli.messages import note, say
from elevant.cli.opening import opened
from elevant.cli.options import (
    BenchmarkFilter,
    DbOption,
    ExperimentFilter,
    RawOption,
    SignatureOption,
    UnknownsOption,
)
from elevant.cli.printing import print_caveats
from elevant.wording import count, some_of

app = typer.Typer()

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The folder to write into.")]


@app.command()
def export(
    folder: Folder,
    benchmark: BenchmarkFilter = None,
    experiment: ExperimentFilter = None,
    unknowns: UnknownsOption = "ignored",
    signature: SignatureOption = False,
    raw: RawOption = False,
    db: DbOption = None,
) -> None:
    """Write errors by category, and all scores, as CSV.

    Example: elevant export errors/ --benchmark kore50
    """
    with opened(db) as workspace:
        written = workspace.export(
            folder,
            benchmark=benchmark,
            experiment=experiment,
            unknowns=unknowns,
            raw=raw,
            signature=signature,
        )
    _report(db, benchmark, experiment, folder, written, "their files lack rows")


@app.command()
def export_results(
    folder: Folder,
    benchmark: BenchmarkFilter = None,
    experiment: ExperimentFilter = None,
    db: DbOption = None,
) -> None:
    """Write figures as ELEVANT's eval_results.json.

    Example: elevant export-results results/
    """
    with opened(db) as workspace:
        written = workspace.export_results(folder, benchmark=benchmark, experiment=experiment)
    _report(db, benchmark, experiment, folder, written, "they are null")


def _report(
    db: Path | None,
    benchmark: str | None,
    experiment: str | None,
    folder: Path,
    written: list[Path],
    consequence: str,
) -> None:
    from elevant.analysis.coreference import explain_rules
    from elevant.analysis.report import Report
    from elevant.reports import tables
    from elevant.reports.selection import Selection

    selection = Selection(benchmark, experiment)
    with opened(db) as workspace, workspace._reading() as reader:
        caveats = selection_caveats(reader, selection)
        missing = tables.unavailable_categories(reader, selection)
        rules = Report(caveats, "")
        explain_rules(reader, selection, rules, of_errors=True)
    print_caveats(caveats)
    for remark in rules.notes:
        note(remark)
    if missing:
        note(f"{some_of(missing, 9)}: not available for some experiments, so {consequence}.")
    say(f"Wrote {count(len(written), 'file')} to {folder}.")
