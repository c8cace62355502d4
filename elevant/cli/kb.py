"""The commands for the knowledge base."""

from pathlib import Path
from typing import Annotated

import typer

from elevant.cli.messages import report_changes
from elevant.cli.opening import opened
from elevant.cli.options import DbOption, FormatOption, RawOption
from elevant.cli.printing import print_rows
from elevant.output.formats import Format

app = typer.Typer(help="The knowledge base: names, types and titles.", no_args_is_help=True)


@app.command()
def load(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder of TSV files.")],
    db: DbOption = None,
) -> None:
    """Replace the knowledge base, and rescore everything.

    Example: elevant kb load kb/
    """
    with opened(db) as workspace:
        changes = workspace.load_kb(folder)
    report_changes(changes)


@app.command()
def info(
    entity: Annotated[str | None, typer.Argument(help="An entity's id.")] = None,
    form: FormatOption = Format.TABLE,
    raw: RawOption = False,
    db: DbOption = None,
) -> None:
    """Say what the knowledge base holds, in all or on one entity.

    Example: elevant kb info Q64
    """
    with opened(db) as workspace:
        facts = workspace.kb_info(entity)
    print_rows(facts, form, raw)
