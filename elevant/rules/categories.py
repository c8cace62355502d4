"""The built-in and the stored categories, and the views that unite them."""

from collections.abc import Iterable
from dataclasses import dataclass

from elevant.rules.sql_files import SqlFile, settings, sql_file
from elevant.storage.connection import Connection, identifier, literal


@dataclass(frozen=True)
class BuiltinCategory:
    error_group: str
    is_disjoint: bool
    file: SqlFile


@dataclass(frozen=True)
class CustomCategory:
    name: str
    description: str
    source: str
    #: Each view's name, and all that follows the name in its CREATE VIEW.
    views: dict[str, str]
    depends_on: list[str]
    has_is_error: bool


def builtin_categories() -> list[BuiltinCategory]:
    return [
        BuiltinCategory(group, listed["disjoint"], sql_file(f"categories/{group}/{name}"))
        for group, listed in settings("categories/groups").items()
        for name in listed["categories"]
    ]


def custom_categories(connection: Connection) -> list[CustomCategory]:
    rows = connection.execute(
        "SELECT category, description, source, views, depends_on, has_is_error "
        "FROM facts.custom_categories ORDER BY category"
    ).fetchall()
    return [
        CustomCategory(
            name, about, source, {v["name"]: v["definition"] for v in views}, needs, flag
        )
        for name, about, source, views, needs, flag in rows
    ]


def builtin_rows() -> SqlFile:
    return _union(
        "builtin_category_rows",
        (
            f"SELECT {literal(category.error_group)} AS error_group, "
            f"{literal(category.file.name)} AS category, {category.is_disjoint} AS is_disjoint, "
            f"case_id, is_error FROM {category.file.name}"
            for category in builtin_categories()
        ),
    )


def custom_rows(custom: list[CustomCategory]) -> SqlFile:
    """`is_error` is NULL only where the user's view has no such column."""
    nothing = "SELECT '' AS category, 0::BIGINT AS case_id, true AS is_error WHERE false"
    branches = (
        f"SELECT {literal(category.name)}, case_id::BIGINT, "
        f"{'is_error IS TRUE' if category.has_is_error else 'NULL'} "
        f"FROM {identifier(category.name)}"
        for category in custom
    )
    return _union("custom_category_rows", [nothing, *branches])


def total_rows(custom: list[CustomCategory]) -> SqlFile:
    names = [c.file.name for c in builtin_categories() if len(c.file.creates) > 1]
    names += [category.name for category in custom if len(category.views) > 1]
    return _union(
        "category_total_rows",
        (
            f"SELECT {literal(name)} AS category, experiment, benchmark, "
            f"max(total)::BIGINT AS total FROM {identifier(name + '_total')} GROUP BY ALL"
            for name in names
        ),
    )


def _union(name: str, branches: Iterable[str]) -> SqlFile:
    return SqlFile.parse(name, f"CREATE VIEW {name} AS\n" + "\nUNION ALL\n".join(branches))
