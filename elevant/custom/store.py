"""Adding and removing the user's categories."""

from typing import TYPE_CHECKING

from elevant.errors import InputError, WorkspaceError
from elevant.rules.categories import builtin_categories, custom_categories
from elevant.wording import quoted, suggestion

if TYPE_CHECKING:
    from elevant.writer import Writer


def add_category(writer: "Writer", source: str, file: str, replace: bool) -> None:
    from elevant.custom.checking import parse_category

    stored = {category.name: category for category in custom_categories(writer.connection)}
    category = parse_category(writer.connection, source.replace("\r\n", "\n"), file)
    item, earlier = f"category {category.name}", stored.get(category.name)
    if earlier is not None and earlier.source == category.source:
        writer.changes.unchanged.append(item)
        return
    if earlier is not None and not replace:
        problem = f"{item} is in the workspace already, with other content."
        raise InputError(file, None, problem, "Use --replace to replace it.")
    writer.connection.execute(
        "INSERT OR REPLACE INTO facts.custom_categories VALUES (?, ?, ?, ?, ?, ?, ?)",
        [
            *(category.name, category.description, category.source),
            [{"name": name, "definition": text} for name, text in category.views.items()],
            *(category.depends_on, category.has_is_error, category.kind),
        ],
    )
    writer.has_new_categories = True
    (writer.changes.added if earlier is None else writer.changes.updated).append(item)


def remove_category(writer: "Writer", name: str) -> None:
    stored = {category.name: category for category in custom_categories(writer.connection)}
    if name in (category.file.name for category in builtin_categories()):
        raise WorkspaceError(f"{name} is built in.", "Only your own categories can be removed.")
    if name not in stored:
        problem = f"There is no category {quoted(name)} of your own."
        raise WorkspaceError(problem, suggestion(name, stored))
    if readers := [c.name for c in stored.values() if set(c.depends_on) & set(stored[name].views)]:
        problem = f"The category {name} is read by {' and '.join(readers)}."
        raise WorkspaceError(problem, "Remove that first.")
    writer.connection.execute("DELETE FROM facts.custom_categories WHERE category = ?", [name])
    writer.has_new_categories = True
    writer.changes.removed.append(f"category {name}")
