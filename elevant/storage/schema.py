"""The stored tables: creating them from schema/, and checking a file's format version."""

import re
from importlib.resources import files
from pathlib import Path

import duckdb

from elevant.errors import WorkspaceError
from elevant.storage.connection import Connection, literal, scalar

FORMAT_VERSION = 1
#: The files whose tables are dropped and refilled when the rules change.
DERIVED_SCHEMAS = ("derived", "coref_derived")

_TABLE = re.compile(r"^-- (.+)\nCREATE TABLE ([\w.]+) \(\n((?s:.+?))^\);", re.MULTILINE)
_COLUMN = re.compile(r"^    -- (.+)\n    \"?(\w+)\"? ", re.MULTILINE)


def schema_source(name: str) -> str:
    return files("elevant.schema").joinpath(f"{name}.sql").read_text(encoding="utf-8")


def create_schema(connection: Connection, name: str) -> None:
    """Run one file of schema/, and turn its comments into the database's own."""
    source = schema_source(name)
    statements = [source]
    for about_table, table, body in _TABLE.findall(source):
        statements.append(f"COMMENT ON TABLE {table} IS {literal(about_table)};")
        statements += [
            f'COMMENT ON COLUMN {table}."{column}" IS {literal(about_column)};'
            for about_column, column in _COLUMN.findall(body)
        ]
    connection.execute("\n".join(statements))


def create_stored_tables(connection: Connection) -> None:
    for name in ("facts", "coref_facts", "custom", "knowledge"):
        create_schema(connection, name)
    connection.execute("INSERT INTO facts.workspace VALUES (?, NULL)", [FORMAT_VERSION])


def stored_rules_digest(connection: Connection, path: Path) -> str | None:
    """Check that this is a workspace which we can use, and say which rules last built it."""
    try:
        [(version,)] = connection.execute("SELECT format_version FROM facts.workspace").fetchall()
    except (duckdb.CatalogException, duckdb.BinderException, ValueError) as error:
        hint = "Name a workspace with --db. A new one needs a path that is not in use."
        raise WorkspaceError(f"{path} is a DuckDB file, but no workspace.", hint) from error
    if version > FORMAT_VERSION:
        raise WorkspaceError(
            f"{path} has format {version}, which is newer than this elevant's {FORMAT_VERSION}.",
            "Upgrade elevant to open it.",
        )
    digest: str | None = scalar(connection, "SELECT rules_digest FROM facts.workspace")
    return digest
