"""Comparing experiments and auditing benchmarks."""

import typer

app = typer.Typer()
