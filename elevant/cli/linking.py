"""Running linkers."""

import typer

app = typer.Typer()
