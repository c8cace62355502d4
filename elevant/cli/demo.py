"""The command that shows the bundled sample."""

import shlex
from typing import Annotated

import typer

from elevant.cli.answers import print_results, reading
from elevant.cli.messages import say
from elevant.cli.opening import opened
from elevant.cli.options import DbOption
from elevant.cli.serving import LOOPBACK, AllowHostOption, HostOption, PortOption, serve_workspace

app = typer.Typer()


@app.command()
def demo(
    serve: Annotated[
        bool, typer.Option("--serve/--no-serve", help="End by serving the web app.")
    ] = True,
    port: PortOption = None,
    host: HostOption = LOOPBACK,
    allow_host: AllowHostOption = None,
    db: DbOption = None,
) -> None:
    """Score a small bundled sample, and serve the results.

    If the workspace NAME.duckdb holds your own data, the sample goes into NAME-demo.duckdb.

    Example: elevant demo
    """
    from elevant.questions.options import ResultsQuestion
    from elevant.questions.scores import every_table, results
    from elevant.questions.selection import Selection
    from elevant.sample import BENCHMARK, load_sample

    with opened(db) as workspace:
        workspace = load_sample(workspace)
    sample = Selection(benchmark=f"^{BENCHMARK}$")
    with reading(workspace.path) as reader:
        by_category = every_table(reader, sample, ResultsQuestion("category"))
        print_results(results(reader, sample), *by_category)
    place = shlex.quote(str(workspace.path))
    say(
        "\nThe sample is model-labelled, and its outputs are constructed to show every category.\n"
        f"It is in {workspace.path}. Try:\n"
        f"  elevant errors --category metonymy --db {place}\n"
        f"  elevant sql 'FROM scores' --db {place}"
    )
    if serve:
        say("")
        serve_workspace(workspace.path, host, port, allow_host)
