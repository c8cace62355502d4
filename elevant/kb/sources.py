"""Telling apart the things that `kb load` takes."""

from collections.abc import Sequence
from pathlib import Path

from elevant.core.errors import QueryError
from elevant.core.wording import all_of, count
from elevant.kb.folder import load_folder
from elevant.kb.full_file import is_duckdb_file
from elevant.kb.installation import load_kb_file
from elevant.loaders import KB_COLUMNS
from elevant.store.writer import Writer

_NOUNS = {
    "entities": ("entity", "entities"),
    "aliases": ("alias", "aliases"),
    "titles": ("Wikipedia title", None),
    "links": ("link count", None),
    "parents": ("link to a parent", "links to parents"),
    "types": ("type", None),
    "entity_types": ("type of an entity", "types of entities"),
    "demonyms": ("demonym", None),
    "former_ids": ("former id", None),
}


def load_kb(writer: Writer, path: Path, language: str | None, type_roots: Sequence[str]) -> None:
    if path.is_file() and not is_duckdb_file(path):
        from elevant.kb.ontology import load_ontology

        load_ontology(writer, path, language, type_roots)
        return
    if language and path.exists():
        raise QueryError("--language is for an ontology's file.", "Leave it out.")
    if not path.exists() or any((path / f"{name}.tsv").is_file() for name in KB_COLUMNS):
        load_folder(writer, path, type_roots)
    elif type_roots:
        raise QueryError(
            "--type-roots is for an ontology, or a folder with parents.tsv.", "Leave it out."
        )
    elif path.is_file():
        load_kb_file(writer, path)
    else:
        _load_from_elevant(writer, path)
    writer.changes.notes.insert(0, _contents(writer))


def _contents(writer: Writer) -> str:
    sizes = dict(writer.connection.execute("FROM knowledge.parts").fetchall())
    parts = [count(sizes[part], *nouns) for part, nouns in _NOUNS.items() if part in sizes]
    return f"the KB has {all_of(parts, len(parts)) or 'no facts'}. `elevant kb info` says more."


def _load_from_elevant(writer: Writer, folder: Path) -> None:
    from elevant.kb.elevant_data import load_elevant_data
    from elevant.kb.ontology import load_custom_mappings
    from elevant.loaders import kb_sources

    custom = kb_sources.find_custom_mappings(folder)
    if kb_sources.find_mappings(folder)[0]:
        load_elevant_data(writer, folder)
        if custom:
            writer.changes.notes.append(f"{custom} is another KB. To load that one, name it.")
    elif custom:
        load_custom_mappings(writer, custom)
    else:
        load_folder(writer, folder, ())
