"""The fields of a file that no loader knows, and a query to start from."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from elevant.core.errors import InputError
from elevant.core.records import Role
from elevant.core.wording import some_of

from .field_names import NAMES, OWN_NAMES, plain
from .fields import names_an_answer
from .input_table import input_table

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

_MOST_FIELDS = 30
_ENTITIES = [*OWN_NAMES["predictions"], *OWN_NAMES["labels"], *NAMES["entity"], "answer", "label"]
_WANTED = {
    "article_id": [*NAMES["article"], "key"],
    "start": NAMES["start"],
    '"end"': NAMES["end"],
    "entity": [*_ENTITIES, "entityname"],
}


class _Field(NamedTuple):
    #: The SQL that gives a row for each of its values.
    expression: str
    name: str
    kind: str


def fields_of_input(connection: "DuckDBPyConnection") -> str:
    listed = (f"{field.expression} ({field.kind})" for field in _fields(connection))
    return f"The table input has: {some_of(listed, _MOST_FIELDS)}."


def starter_query(path: Path, flag: str, role: Role) -> str | None:
    """None if the file is no table."""
    try:
        with input_table(path) as connection:
            fields, described = _fields(connection), fields_of_input(connection)
    except InputError:
        return None
    if len(fields) < 2:
        return None
    guesses = {column: _guess(fields, names) for column, names in _WANTED.items()}
    if role == "predictions" and (answers := _answers(fields)):
        guesses["entity"] = answers[0].expression
    if role == "labels" and (text := _guess(fields, [*NAMES["whole"], "sentence", "text"])):
        # A text within a list is the mention's own.
        guesses |= {} if "unnest(" in text else {"article_text": text}
    if pair := next((field for field in fields if field.kind == "list of numbers"), None):
        guesses["start"] = guesses["start"] or f"{pair.expression}[1]"
        guesses['"end"'] = guesses['"end"'] or f"{pair.expression}[2]"
    columns = ",\n".join(f"    {guess or '...'} AS {name}" for name, guess in guesses.items())
    return (
        f"{described}\nRead it with {flag} FILE.sql, by a query such as this one, in which the "
        f"fields are guessed:\nSELECT\n{columns}\nFROM input"
    )


def unread_answers(path: Path, query: str) -> list[str]:
    """The fields that are named like a system's answers, if the query names none of them."""
    with input_table(path) as connection:
        answers = _answers(_fields(connection))
    named = {
        word for f in answers for word in re.findall(r"\w+", f.expression) if names_an_answer(word)
    }
    is_read = any(word.lower() in query.lower() for word in named)
    return [] if is_read else [field.expression for field in answers]


def _answers(fields: list[_Field]) -> list[_Field]:
    """Those that may be an entity for each mention come first."""
    answers = [f for f in fields if names_an_answer(f.expression)]
    return sorted(
        answers, key=lambda field: not re.search("entit|title|id|link", plain(field.name))
    )


def _guess(fields: list[_Field], names: list[str]) -> str | None:
    by_name = {plain(field.name): field.expression for field in reversed(fields)}
    forms = (form for name in names for form in (name, f"{name}s"))
    return next((by_name[form] for form in forms if form in by_name), None)


def _fields(connection: "DuckDBPyConnection") -> list[_Field]:
    query = "SELECT keyword_name FROM duckdb_keywords() WHERE keyword_category <> 'unreserved'"
    keywords = {word for (word,) in connection.execute(query).fetchall()}

    def written(name: str) -> str:
        is_plain = re.fullmatch("[A-Za-z_][A-Za-z0-9_]*", name) and name.lower() not in keywords
        shown = "".join(filter(str.isprintable, name[:80])).replace('"', '""')
        return name if is_plain else f'"{shown}"'

    def within(expression: str, name: str, kind: Any, is_unnested: bool) -> Iterator[_Field]:
        if kind.id == "struct":
            for inner, inner_kind in kind.children:
                yield from within(f"{expression}.{written(inner)}", inner, inner_kind, is_unnested)
        elif kind.id == "list" and not is_unnested:
            yield from within(f"unnest({expression})", name, kind.children[0][1], True)
        else:
            yield _Field(expression, name, _in_words(kind))

    table = connection.table("input")
    columns = zip(table.columns, table.types, strict=True)
    return [field for name, kind in columns for field in within(written(name), name, kind, False)]


def _in_words(kind: Any) -> str:
    if kind.id == "list":
        return f"list of {_in_words(kind.children[0][1])}s"
    if re.search("int|double|float|decimal", kind.id):
        return "number"
    return {"varchar": "text", "struct": "object"}.get(kind.id, str(kind.id))
