"""The user's own spanning trees."""

import typer

app = typer.Typer()
