"""Commands that print scores, errors and the answers to queries."""

import sys
from typing import Annotated, Literal

import typer

from elevant.cli import options as o
from elevant.cli.answers import most_rows, print_results, reading
from elevant.cli.messages import note
from elevant.questions.options import By, Convention, ResultsQuestion, cut_offs
from elevant.render.formats import Format

app = typer.Typer()


@app.command()
def results(
    by: Annotated[
        By | None,
        typer.Option(
            help="category and group count the errors. type and mention-type split the score. "
            "detection scores the spans alone, and candidates and rank score the "
            "candidates. For coreference, type counts errors by their mentions' types, "
            "category adds your own categories, and error-type gives Kummerfeld and Klein's "
            "types."
        ),
    ] = None,
    k: Annotated[
        list[str] | None,
        typer.Option(
            "--k", metavar="N,N", help="For --by rank: recall's cut-offs.", show_default="1,5,10"
        ),
    ] = None,
    pivot: Annotated[
        bool,
        typer.Option(
            "--pivot", help="Systems by benchmarks, with each group's mean and the macro average."
        ),
    ] = False,
    metric: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="The pivot's figure, such as precision, accuracy, mrr or recall_at_5, or for "
            "coreference muc or muc.recall.",
            show_default="f1, or conll",
        ),
    ] = None,
    slicing: o.SliceOption = None,
    train: o.TrainOption = None,
    benchmark: o.BenchmarkFilter = None,
    experiment: o.ExperimentFilter = None,
    unknowns: o.UnknownsOption = "ignored",
    measure: o.MeasureOption = "standard",
    average: o.AverageOption = "micro",
    entities: o.EntitiesOption = None,
    intervals: Annotated[
        bool,
        typer.Option(
            "--intervals",
            help="Add F1's 95% interval, and mark the experiments that are not significantly "
            "worse than the best.",
        ),
    ] = False,
    speed: Annotated[bool, typer.Option("--speed", help="Add articles per second.")] = False,
    task: o.TaskOption = None,
    tree: o.TreeOption = None,
    chart: o.ChartOption = None,
    signature: o.SignatureOption = False,
    form: o.FormatOption = Format.TABLE,
    raw: o.RawOption = False,
    db: o.DbOption = None,
) -> None:
    """Print the scores, a breakdown, or a paper's table.

    Example: elevant results --by category --benchmark kore50
    """
    from elevant.questions import scores
    from elevant.questions.selection import Selection

    with o.checking_usage():
        convention = Convention(measure, average, entities)
        asked = ResultsQuestion(
            by, convention, intervals, speed, tree, task, slicing, train, cut_offs(k), pivot, metric
        )
    selection = Selection(benchmark, experiment)
    with reading(db, unknowns) as reader:
        if form == Format.TABLE:
            tables = scores.every_table(reader, selection, asked)
        else:
            tables = [scores.results(reader, selection, asked)]
        print_results(*tables, form=form, raw=raw, signature=signature, chart=chart)
    if chart and len(tables) > 1:
        note("the chart is of the first table. Choose the other with --task.")


@app.command()
def errors(
    category: o.CategoryOption = None,
    benchmark: o.BenchmarkFilter = None,
    experiment: o.ExperimentFilter = None,
    unknowns: o.UnknownsOption = "ignored",
    task: o.TaskOption = None,
    kind: Annotated[
        Literal["recall", "precision"] | None,
        typer.Option(help="For coreference: only the missing links, or only the wrong ones."),
    ] = None,
    tree: o.TreeOption = None,
    limit: o.LimitOption = None,
    signature: o.SignatureOption = False,
    form: o.FormatOption = Format.TABLE,
    raw: o.RawOption = False,
    db: o.DbOption = None,
) -> None:
    """Print the errors in their context.

    For coreference, a category is a pair of types such as PRO-NAM, or one of your own.

    Example: elevant errors --category metonymy --experiment refined
    """
    from elevant.questions.errors import errors
    from elevant.questions.selection import Selection

    selection, most = Selection(benchmark, experiment), most_rows(limit, form)
    with reading(db, unknowns) as reader:
        found = errors(reader, selection, category, kind=kind, tree=tree, task=task, limit=most)
        print_results(found, form=form, raw=raw, signature=signature)


@app.command()
def sql(
    query: Annotated[
        str,
        typer.Argument(
            metavar="QUERY", help="A query in DuckDB's SQL, or - to read it from stdin."
        ),
    ],
    unknowns: o.UnknownsOption = "ignored",
    signature: o.SignatureOption = False,
    form: o.FormatOption = Format.TABLE,
    raw: o.RawOption = False,
    db: o.DbOption = None,
) -> None:
    """Run a query on the workspace, read-only.

    Example: elevant sql "SELECT category, count(*) FROM errors GROUP BY ALL"
    """
    from elevant.questions import contents

    text = sys.stdin.read() if query == "-" else query
    with reading(db, unknowns) as reader:
        print_results(contents.query(reader, text), form=form, raw=raw, signature=signature)
