"""Coreference: printing scores, the user's own spanning trees, and writing files."""

import sys
from typing import TYPE_CHECKING

import typer

from elevant.output.cells import Table
from elevant.output.formats import Format, write_table

if TYPE_CHECKING:
    from elevant.reader import Reader
    from elevant.reports.selection import Selection

app = typer.Typer()

_SHARES = ("recall", "precision", "f1")


def print_coref_scores(reader: "Reader", selection: "Selection", form: Format, raw: bool) -> None:
    """For people, without the counts. Every row says which rules applied."""
    chosen = selection.condition(reader)
    is_for_people = form in (Format.TABLE, Format.MARKDOWN, Format.LATEX)
    columns = (
        "COLUMNS(lambda name: name NOT SIMILAR TO '.*(numer|denomin)ator')"
        if is_for_people
        else "*"
    )
    scores = reader.query(f"SELECT {columns} FROM coref_scores WHERE {chosen}")
    write_table(Table(scores.columns, scores.rows, _SHARES), form, sys.stdout, raw)
