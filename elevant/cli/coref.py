"""Coreference: the user's own spanning trees, writing files, and clusterings."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from elevant.cli.answers import print_listings, print_results, reading
from elevant.cli.messages import report_changes
from elevant.cli.opening import opened
from elevant.cli.options import (
    BenchmarkFilter,
    DbOption,
    ExperimentFilter,
    FormatOption,
    OverwriteOption,
    RawOption,
    ReplaceOption,
    SignatureOption,
    UnknownsOption,
)
from elevant.render.cells import write_text
from elevant.render.formats import Format

app = typer.Typer()
tree = typer.Typer(help="Spanning trees, and adding your own.", no_args_is_help=True)
app.add_typer(tree, name="tree")

TreeName = Annotated[str, typer.Argument(help="The tree's name.")]


@app.command()
def write(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="The file to write. With .gz it is compressed.")
    ],
    benchmark: Annotated[
        str, typer.Option("--benchmark", "-b", metavar="NAME", help="The benchmark.")
    ],
    experiment: Annotated[
        str | None,
        typer.Option(
            "--experiment",
            "-e",
            metavar="NAME",
            help="Write this experiment's response, in place of the key.",
        ),
    ] = None,
    output_format: Annotated[
        Literal["conll-2012", "coref-jsonlines", "antecedents", "corefud"] | None,
        typer.Option(help="The file's format.", show_default="told from its name, else conll-2012"),
    ] = None,
    replace: OverwriteOption = False,
    lenient: Annotated[
        bool,
        typer.Option("--lenient", help="Change or leave out mentions that the format cannot hold."),
    ] = False,
    db: DbOption = None,
) -> None:
    """Write a key, a response or a resolver's links to a file.

    A key or a response is written as CoNLL-2012, as CorefUD (.conllu) or as JSON lines.

    Example: elevant coref write key.jsonlines --benchmark sample-coref
    """
    with opened(db) as workspace:
        changes = workspace.write_coref(
            file,
            benchmark=benchmark,
            experiment=experiment,
            output_format=output_format,
            replace=replace,
            lenient=lenient,
        )
    report_changes(changes)


@app.command()
def clusters(
    benchmark: BenchmarkFilter = None,
    experiment: ExperimentFilter = None,
    scope: Annotated[
        Literal["article", "benchmark"] | None,
        typer.Option(help="Only clusters within an article, or across the benchmark."),
    ] = None,
    errors: Annotated[
        bool, typer.Option("--errors", help="List where entities were split or merged.")
    ] = False,
    unknowns: UnknownsOption = "ignored",
    signature: SignatureOption = False,
    form: FormatOption = Format.TABLE,
    raw: RawOption = False,
    db: DbOption = None,
) -> None:
    """Score linkers as clusterings: does each entity get one id?

    Example: elevant coref clusters --benchmark sample --errors
    """
    from elevant.questions.clusters import cluster_errors, cluster_scores
    from elevant.questions.selection import Selection

    question = cluster_errors if errors else cluster_scores
    with reading(db, unknowns) as reader:
        found = question(reader, Selection(benchmark, experiment), scope)
        print_results(found, form=form, raw=raw, signature=signature)


@tree.command()
def add(
    file: Annotated[Path, typer.Argument(metavar="FILE.sql", help="A CREATE VIEW statement.")],
    replace: ReplaceOption = False,
    db: DbOption = None,
) -> None:
    """Add a spanning tree: a view of anaphor_id and antecedent_id.

    Example: elevant coref tree add first_mention.sql
    """
    with opened(db) as workspace:
        changes = workspace.add_tree(file, replace=replace)
    report_changes(changes)


@tree.command("list")
def list_trees(
    form: FormatOption = Format.TABLE, raw: RawOption = False, db: DbOption = None
) -> None:
    """List the spanning trees, built in and your own.

    Example: elevant coref tree list
    """
    print_listings(db, ["trees"], form, raw)


@tree.command()
def show(name: TreeName, db: DbOption = None) -> None:
    """Print a spanning tree's SQL.

    Example: elevant coref tree show closest
    """
    from elevant.questions.contents import own_tree_source
    from elevant.store.trees import builtin_trees

    builtin = {file.name: file.source for file in builtin_trees()}
    if (source := builtin.get(name)) is None:
        with reading(db) as reader:
            source = own_tree_source(reader, name, builtin)
    write_text(source.rstrip("\n") + "\n", sys.stdout)


@tree.command()
def remove(name: TreeName, db: DbOption = None) -> None:
    """Remove a spanning tree of your own.

    Example: elevant coref tree remove first_mention
    """
    with opened(db) as workspace:
        changes = workspace.remove_tree(name)
    report_changes(changes)
