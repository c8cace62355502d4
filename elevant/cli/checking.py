"""Commands on files that store nothing, and fetching published ones."""

import typer

app = typer.Typer()
