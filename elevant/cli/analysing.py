"""Commands that compare experiments, audit a benchmark, and say what to fix first."""

from dataclasses import replace as changed
from pathlib import Path
from typing import Annotated, Literal

import typer

from elevant.cli import options as o
from elevant.cli.answers import most_rows, print_results, reading
from elevant.cli.messages import say
from elevant.cli.opening import opened
from elevant.core.result import item_name
from elevant.questions.options import CompareBy, ComparisonQuestion, Convention, Show
from elevant.render.cells import cell_text
from elevant.render.formats import Format

app = typer.Typer()

#: The exit status of --fail-if-worse, which a script can tell from bad input and bad usage.
WORSE = 3
_SUSPECTS_IN_A_TERMINAL = 20

BenchmarkName = Annotated[
    str | None,
    typer.Option(
        "--benchmark", "-b", metavar="NAME", help="The benchmark, if there is more than one."
    ),
]


@app.command()
def compare(
    experiments: Annotated[
        list[str],
        typer.Argument(metavar="A B...", help="The old experiment or group, then the new one."),
    ],
    benchmark: Annotated[
        list[str] | None,
        typer.Option(
            "--benchmark",
            "-b",
            metavar="NAME",
            help="The benchmark. Repeat it for several.",
            show_default="all that they share",
        ),
    ] = None,
    by: Annotated[
        CompareBy | None,
        typer.Option(help="Test each category or type separately, with Holm's correction."),
    ] = None,
    show: Annotated[
        Show | None,
        typer.Option(
            help="fixed, broken and shared list the errors that only A, only B or both make, and "
            "changes counts them. common and unique list the errors that all experiments "
            "or only one makes, and overlap counts them."
        ),
    ] = None,
    category: o.CategoryOption = None,
    slicing: o.SliceOption = None,
    train: o.TrainOption = None,
    measure: o.MeasureOption = "standard",
    average: o.AverageOption = "micro",
    entities: o.EntitiesOption = None,
    fail_if_worse: Annotated[
        bool,
        typer.Option(
            "--fail-if-worse",
            help=f"Exit with {WORSE} if B's F1 is significantly lower than A's. With --by or "
            "--slice, do so if B is significantly worse in any row.",
        ),
    ] = False,
    unknowns: o.UnknownsOption = "ignored",
    task: o.TaskOption = None,
    tree: o.TreeOption = None,
    limit: o.LimitOption = None,
    chart: o.ChartOption = None,
    signature: o.SignatureOption = False,
    form: o.FormatOption = Format.TABLE,
    raw: o.RawOption = False,
    db: o.DbOption = None,
) -> None:
    """Say whether B really differs from A, and what changed.

    With more than two experiments, count the errors common to all and unique to each, and score
    their ideal combination.

    Example: elevant compare wat refined --benchmark msnbc --show broken
    """
    from elevant.questions.compare import compare, is_plain, significant_drops

    with o.checking_usage():
        convention = Convention(measure, average, entities)
        asked = ComparisonQuestion(
            experiments, by, show, category, task, tree, slicing, train, convention
        )
    if fail_if_worse and len(experiments) > 2:
        raise typer.BadParameter("--fail-if-worse takes two experiments, the old one first.")
    if chart is not None and asked.show not in (None, "changes", "overlap"):
        raise typer.BadParameter("A list of errors has no chart. Use --show changes or overlap.")
    with reading(db, unknowns) as reader:
        shown = [compare(reader, benchmark, asked, most_rows(limit, form))]
        if form == Format.TABLE and asked.show is None and by is None and is_plain(shown[0]):
            shown.append(compare(reader, benchmark, changed(asked, show="changes")))
        print_results(*shown, form=form, raw=raw, signature=signature, chart=chart)
        drops = significant_drops(reader, benchmark, asked, shown[0]) if fail_if_worse else []
    for row in drops:
        a, b = experiments
        what = " ".join(filter(None, [row.get("benchmark"), item_name(row), row["metric"]]))
        change = f"from {cell_text(row['a'], 'share')} to {cell_text(row['b'], 'share')}"
        say(f"{b} is worse than {a}: {what} went {change} (p = {cell_text(row['p_value'], 'p')}).")
    if drops:
        raise typer.Exit(WORSE)


@app.command()
def audit(
    benchmark: Annotated[
        str, typer.Option("--benchmark", "-b", metavar="NAME", help="The benchmark to audit.")
    ],
    kind: Annotated[
        Literal["relabel", "add"] | None,
        typer.Option(help="Only labels that may be wrong, or only those that may be missing."),
    ] = None,
    experiment: o.ExperimentFilter = None,
    limit: Annotated[
        int | None,
        typer.Option(
            min=0,
            metavar="N",
            help="At most this many; 0 for all.",
            show_default="20 of a kind as a table",
        ),
    ] = None,
    apply: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Make a corrected benchmark from this CSV of the audit, and rescore on it. Each "
            "row's proposed_entity is applied: an id, NIL, REMOVE, or nothing to skip the row.",
        ),
    ] = None,
    name: Annotated[
        str | None,
        typer.Option(
            "--name",
            metavar="NEW",
            help="The name of the corrected benchmark.",
            show_default="NAME-corrected",
        ),
    ] = None,
    replace: o.ReplaceOption = False,
    chart: o.ChartOption = None,
    signature: o.SignatureOption = False,
    form: o.FormatOption = Format.TABLE,
    raw: o.RawOption = False,
    db: o.DbOption = None,
) -> None:
    """List the labels that may be wrong, or correct them.

    These are the labels that most linkers agree are wrong or missing. Runs of one linker count
    once, and oracles not at all.

    Example: elevant audit --benchmark msnbc --format csv > msnbc-audit.csv
    """
    from elevant.cli.adding import report_scores
    from elevant.questions.audit import audit

    if apply is not None:
        if kind or experiment or chart or signature or limit is not None:
            raise typer.BadParameter("--apply takes all rows of its file, and lists nothing.")
        with opened(db) as workspace:
            changes = workspace.apply_corrections(benchmark, apply, name=name, replace=replace)
        report_scores(db, changes, "ignored", form, raw)
        return
    if name is not None or replace:
        raise typer.BadParameter("--name and --replace go with --apply.")
    each = _SUSPECTS_IN_A_TERMINAL if limit is None and form == Format.TABLE else None
    with reading(db) as reader:
        found = audit(reader, benchmark, kind, experiment, limit=limit or None, of_each_kind=each)
        print_results(found, form=form, raw=raw, signature=signature, chart=chart)


@app.command()
def conventions(
    experiment: Annotated[str, typer.Argument(metavar="EXPERIMENT", help="The experiment.")],
    benchmark: BenchmarkName = None,
    show: Annotated[
        Literal["strong", "weak", "d2kb", "c2kb", "mention"] | None,
        typer.Option(help="List the mentions that set this measure apart from the standard one."),
    ] = None,
    entities: o.EntitiesOption = None,
    unknowns: o.UnknownsOption = "ignored",
    limit: o.LimitOption = None,
    chart: o.ChartOption = None,
    signature: o.SignatureOption = False,
    form: o.FormatOption = Format.TABLE,
    raw: o.RawOption = False,
    db: o.DbOption = None,
) -> None:
    """Score in each way that papers do, and explain the gaps.

    Example: elevant conventions refined --benchmark msnbc --show weak
    """
    from elevant.questions.conventions import conventions

    if (entities if show is None else chart) is not None:
        raise typer.BadParameter("--entities goes with --show, and --chart with the table.")
    with reading(db, unknowns) as reader:
        found = conventions(reader, benchmark, experiment, show, entities, most_rows(limit, form))
        print_results(found, form=form, raw=raw, signature=signature, chart=chart)


@app.command()
def gains(
    benchmark: o.BenchmarkFilter = None,
    experiment: o.ExperimentFilter = None,
    unknowns: o.UnknownsOption = "ignored",
    chart: o.ChartOption = None,
    signature: o.SignatureOption = False,
    form: o.FormatOption = Format.TABLE,
    raw: o.RawOption = False,
    db: o.DbOption = None,
) -> None:
    """Say what to fix first.

    For each category, it prints the F1 that you would reach without those errors.

    Example: elevant gains --experiment refined --benchmark kore50
    """
    from elevant.questions import priorities
    from elevant.questions.selection import Selection

    with reading(db, unknowns) as reader:
        found = priorities.gains(reader, Selection(benchmark, experiment))
        print_results(found, form=form, raw=raw, signature=signature, chart=chart)


@app.command()
def curve(
    benchmark: o.BenchmarkFilter = None,
    experiment: o.ExperimentFilter = None,
    unknowns: o.UnknownsOption = "ignored",
    chart: o.ChartOption = None,
    signature: o.SignatureOption = False,
    form: o.FormatOption = Format.TABLE,
    raw: o.RawOption = False,
    db: o.DbOption = None,
) -> None:
    """Print the scores by confidence, and the best threshold.

    A table shows a dozen points and the best. CSV, TSV, JSON and the chart have all of them.

    Example: elevant curve --experiment mine --chart curve.pdf
    """
    from elevant.questions import priorities
    from elevant.questions.selection import Selection

    with reading(db, unknowns) as reader:
        found = priorities.curve(reader, Selection(benchmark, experiment))
        print_results(found, form=form, raw=raw, signature=signature, chart=chart)
