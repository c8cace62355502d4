"""Types from parents: each chosen entity is the type of itself and of all that lies below it."""

from collections.abc import Sequence

from elevant.core.errors import QueryError
from elevant.core.wording import count, quoted, some_of
from elevant.loaders import short_id
from elevant.store.connection import Connection, column, scalar
from elevant.store.sql_files import sql_file

#: Of more top branches than this, only the largest are scored.
MOST_BRANCHES = 50

_TOP = "SELECT parent_id FROM knowledge.parents EXCEPT SELECT entity_id FROM knowledge.parents"
_CHILDREN = "SELECT entity_id FROM knowledge.parents WHERE parent_id = ?"
_BY_ID = """
SELECT entity_id FROM knowledge.entities WHERE entity_id IN ($1, $2)
UNION SELECT parent_id FROM knowledge.parents WHERE parent_id IN ($1, $2)
UNION SELECT merged_into FROM knowledge.former_ids WHERE entity_id IN ($1, $2)
"""
_BY_NAME = "SELECT entity_id FROM knowledge.entities WHERE lower(name) = lower(?) ORDER BY ALL"


def store_branch_types(connection: Connection, given: Sequence[str]) -> list[str]:
    """Without `given` roots, the top branches are taken. Returns notes."""
    if given and not scalar(connection, "FROM knowledge.parents LIMIT 1"):
        raise QueryError(
            "--type-roots needs a KB with parents, and this has none.", "Leave it out."
        )
    roots = [root for text in given for root in _named(connection, text)] or _top(connection)
    if not roots:
        return []
    connection.execute(
        "CREATE TEMP TABLE branch_roots AS SELECT unnest($1) AS type_id, "
        "if($2, generate_subscripts($1, 1), 0) AS place, $3 AS most",
        [list(dict.fromkeys(roots)), bool(given), len(roots) if given else MOST_BRANCHES],
    )
    connection.execute(sql_file("knowledge/branch_types").source)
    if given:
        return []
    names = column(connection, "SELECT name FROM knowledge.types ORDER BY position")
    which = f"{len(names)} largest of the {len(roots):,} " if len(roots) > len(names) else ""
    return [f"the types are the {which}top branches: {some_of(names)}. --type-roots names others."]


def _top(connection: Connection) -> list[str]:
    """A root that all entities are below would tell none apart, so its children are taken."""
    roots, passed = column(connection, _TOP), set()
    while len(roots) == 1 and roots[0] not in passed:
        passed.add(roots[0])
        roots = column(connection, _CHILDREN, roots) or roots
    return roots


def _named(connection: Connection, text: str) -> list[str]:
    """An id, an address or a name, or several with commas between them."""
    text = text.strip()
    found = column(connection, _BY_ID, [text, short_id(text)])
    found = found or column(connection, _BY_NAME, [text])
    if len(found) > 1:
        problem = f"{count(len(found), 'entity', 'entities')} are named {quoted(text)}."
        raise QueryError(problem, f"Give --type-roots one of their ids: {some_of(found, 9)}.")
    if found:
        return found
    if "," in text:
        return [
            root for part in text.split(",") if part.strip() for root in _named(connection, part)
        ]
    name = "SELECT name FROM knowledge.entities WHERE entity_id = ?"
    branches = sorted(scalar(connection, name, [root]) or root for root in _top(connection))
    hint = f"Its top branches are {some_of(branches, 9)}."
    raise QueryError(f"--type-roots names {quoted(text)}, which is no id or name in this KB.", hint)
