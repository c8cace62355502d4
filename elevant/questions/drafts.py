"""A category or slice that has not been added yet, counted by the SQL that will count it then.

A draft is a visitor's SQL. So are the queries that hold it, which only its sandbox may run.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from json import dumps
from typing import Any

from elevant.questions.queries import composed, selected
from elevant.questions.selection import Selection
from elevant.questions.slices import own_slicing
from elevant.store.categories import CustomCategory, unions
from elevant.store.connection import identifier, literal
from elevant.store.reader import Reader
from elevant.store.sql_files import SqlFile, sql_files

#: Runs a visitor's query, and gives its first value.
Sandboxed = Callable[[str], Any]
#: What a draft is called in its queries. No stored category can have that name.
NAME = "the draft"

# These are made again as steps of a query, with draft_ before their names.
_VIEWS = (
    *("category_needs", "unavailable_categories", "categories", "all_category_rows"),
    *("category_cases", "category_scores", "coref_category_scores", "coref_error_categories"),
)
_INPUTS = (
    *("custom_categories", "builtin_category_rows", "custom_category_rows", "custom_coref_rows"),
    *("category_total_rows", "coref_total_rows"),
)
_REMADE = re.compile(rf"\b(?:facts\.|derived\.)?({'|'.join(_VIEWS + _INPUTS)})\b")
# The needs of the facts that a query may read. docs/categories.md lists the same.
_NEEDS = {
    "text": "text|context|text_before|text_after|is_lowercased",
    "candidates": "candidate_count|is_true_candidate",
    "names": "true_name",
    "titles": "is_nonexistent",
    "entity_types": "true_is_(person|population|languoid)|(true|predicted)_types",
    "locations": r"\w+_is_location",
    "top_entities": "has_top_entities|top_is_location|(true|predicted)_is_top",
    "demonyms": "is_demonym",
    "parents": "predicted_is_(ancestor|descendant)|shares_parent",
}
# Comments, strings, and a list of columns that are only passed on.
_DECIDING_NOTHING = re.compile(r"""--.*|'[^']*'|\bselect\s+[\w"]+(\s*,\s*[\w"]+)*\s+from\b""", re.I)


def as_file(query: str, name: str, description: str, has_needs: bool) -> str:
    """What the query reads is stated as a need, so that its absence is not counted as zero."""
    from elevant.store.custom_sql import without_semicolon

    query = without_semicolon(query)
    words = _DECIDING_NOTHING.sub("", query)
    needs = [need for need, facts in _NEEDS.items() if re.search(rf"(?i)\b({facts})\b", words)]
    stated = f"-- Needs: {', '.join(needs)}\n" if needs and has_needs else ""
    return f"-- {description}\n{stated}CREATE VIEW {name} AS\n{query};\n"


def fetched(sandboxed: Sandboxed, sql: str, types: Mapping[str, str]) -> str:
    """Runs a visitor's query, and gives one of ours that holds its rows and none of its text."""
    rows = sandboxed(f"SELECT to_json(list(fetched)) FROM (\n{sql}\n) AS fetched")
    values = f"from_json({literal(rows or '[]')}, {literal(dumps([dict(types)]))})"
    return f"SELECT unnest({values}, recursive := true)"


@dataclass(frozen=True)
class Draft:
    source: str
    category: CustomCategory = field(compare=False)
    sandboxed: Sandboxed = field(compare=False)

    def query(self, sql: str, **given: str) -> str:
        """`sql` on the views of the categories, as they would be with the draft among them."""
        from elevant.store.custom_sql import as_step

        views = self.category.views
        own = ", ".join(as_step(*view) for view in views.items())
        named = (
            f"{identifier(NAME + view.removeprefix(self.category.name))} AS (\n"
            f"WITH {own}\nFROM {identifier(view)}\n)"
            for view in views
        )
        steps = {f"draft_{name}": step for name, step in self._steps().items()}
        ours = composed(_REMADE.sub(r"draft_\1", sql), **steps, **given)
        return f"WITH {', '.join(named)},\n\n{ours.removeprefix('WITH ')}"

    def sliced(self, reader: Reader, selection: Selection, sql: str, **given: str) -> str:
        """`sql` on the steps of sql/analysis/slices."""
        return self.query(
            sql,
            chosen=selected(reader, selection),
            slice_needs=f"FROM draft_category_needs WHERE category = '{NAME}'",
            **own_slicing(f"FROM {identifier(NAME)}"),
            **given,
        )

    def missing(self, reader: Reader, selection: Selection) -> str | None:
        """Why it is not available for the selected run, if it is not."""
        query = self.query(
            "SELECT min(note) FROM unavailable_categories SEMI JOIN chosen USING (experiment_key) "
            f"WHERE category = '{NAME}'",
            chosen=selected(reader, selection),
        )
        if self.category.kind == "slice":
            query = self.sliced(reader, selection, "SELECT min(note) FROM slice_gaps")
        why: str | None = self.sandboxed(query)
        return why

    def _steps(self) -> dict[str, str]:
        own = self.category
        views = ", ".join(f"{{'name': {literal(name)}, 'definition': ''}}" for name in own.views)
        stored = (
            f"FROM facts.custom_categories WHERE category != {literal(own.name)}\nUNION ALL BY NAME"
            f"\nSELECT '{NAME}' AS category, {literal(own.source)} AS source, [{views}] AS views, "
            f"[{', '.join(map(literal, own.depends_on))}]::VARCHAR[] AS depends_on, "
            f"{own.has_is_error} AS has_is_error, '{own.kind}' AS kind"
        )
        return {
            **_remade_views(),
            **{file.name: _remade(file) for file in unions([replace(own, name=NAME)])},
            "custom_categories": stored,
            # Leaving the built-in categories out spares planning them.
            "builtin_category_rows": "SELECT '' AS error_group, * FROM draft_custom_category_rows "
            "WHERE false",
        }


@cache
def _remade_views() -> dict[str, str]:
    files = [*sql_files("shared"), *sql_files("views")]
    return {file.name: _remade(file) for file in files if file.name in _VIEWS}


def _remade(file: SqlFile) -> str:
    statements = re.sub(r"(?m)^ *--.*\n", "", file.source)
    return _REMADE.sub(r"draft_\1", statements.partition(" AS\n")[2].partition(";\n")[0])
