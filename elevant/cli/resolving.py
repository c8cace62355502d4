"""Training and running coreference resolvers."""

import typer

app = typer.Typer()
