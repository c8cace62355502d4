"""The formats that can be read, and telling which of them a file has."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from elevant.core.errors import ElevantError, InputError
from elevant.core.records import Corpus, Loader, Reading, Role
from elevant.core.wording import quoted, suggestion

from .file_bytes import empty_file, read_bytes
from .parquet_files import PARQUET, parquet_as_json
from .starter_query import starter_query
from .text_files import decode, read_head, split_lines
from .unread_mentions import check_unread

if TYPE_CHECKING:
    from elevant.core.documents import CorefCorpus

ENTRY_POINTS = "elevant.loaders"

# In the order in which they are asked. Those that go by the weakest signs come last.
_MODULES = (
    *("docbin", "refined_jsonl", "ambiverse", "elevant_jsonl", "bioc", "bigbio"),
    *("mentions_in_context", "rel", "mention_strings", "choices", "json_layouts"),
    *("simple_jsonl", "msnbc_xml", "nif"),
    *("pubtator", "zelda_conll", "aida_conll", "hipe", "mention_table", "iob", "neleval"),
    *("inline", "selected_rows"),
)
_FIRST_ROWS = 200
#: Other names for formats, most of them ELEVANT's.
_ALIASES = {"ours": "elevant-jsonl", "xml": "msnbc-xml", "oke": "nif", "tsv": "csv"}
_ALIASES |= {"genre": "kilt", "mewsli": "csv"}
_ALIASES |= dict.fromkeys(("zelda", "relik", "hansel", "naist", "jsonl", "parquet"), "json")


@cache
def _built_in() -> list[Loader]:
    coreference = import_module(".coref.formats", __package__).LOADERS
    modules = [import_module(f".{name}", __package__) for name in _MODULES]
    ours = [found for m in modules for found in vars(m).values() if isinstance(found, Loader)]
    return [*coreference, *map(_missing_nothing, ours)]


def _missing_nothing(loader: Loader) -> Loader:
    def read(path: Path, reading: Reading) -> "Corpus | CorefCorpus":
        corpus = loader.read(path, reading)
        if isinstance(corpus, Corpus) and not any(a.mentions for a in corpus.articles):
            check_unread(path, reading, loader.name)
        return corpus

    return replace(loader, read=read)


def _head(path: Path) -> bytes:
    """Of a Parquet file, its first rows as JSON lines."""
    if (head := read_head(path)).startswith(PARQUET):
        return parquet_as_json(read_bytes(path), path, _FIRST_ROWS).encode()
    return head


def _from_packages() -> Iterator[Loader | ElevantError]:
    """Other packages' loaders. A broken one must not stand in the way of the rest."""
    from importlib.metadata import entry_points

    for entry in sorted(entry_points(group=ENTRY_POINTS), key=lambda entry: entry.name):
        try:
            loader = entry.load()
            if not isinstance(loader, Loader):
                raise TypeError("it is no elevant.Loader")
        except Exception as error:
            yield ElevantError(f"The loader {entry.name} ({entry.value}) is broken: {error}.")
        else:
            yield loader


def _all_loaders() -> tuple[list[Loader], str]:
    """Other packages' come first, since theirs may be a special case of one of ours."""
    found = list(_from_packages())
    faults = "".join(f"\n{fault}" for fault in found if isinstance(fault, ElevantError))
    return [loader for loader in found if isinstance(loader, Loader)] + _built_in(), faults


class Registry:
    def __init__(self) -> None:
        self.loaders, self._faults = _all_loaders()

    def named(self, name: str) -> Loader:
        wanted = _ALIASES.get(name.lower(), name.lower())
        for loader in self.loaders:
            if loader.name.lower() == wanted:
                return loader
        hint = suggestion(name, (loader.name for loader in self.loaders), limit=len(self.loaders))
        raise ElevantError(f"There is no input format {quoted(name)}.", hint + self._faults)

    def recognise(self, path: Path) -> Loader | None:
        # Replacing what is not UTF-8 lets binary formats be told too.
        head = "\n".join(split_lines(_head(path).decode("utf-8-sig", errors="replace")))
        return next((loader for loader in self.loaders if loader.recognises(head)), None)

    def unrecognised(self, path: Path, flag: str, role: Role) -> InputError:
        """Say what the file is, as far as that can be told."""
        lines = enumerate(split_lines(decode(_head(path), path)), start=1)
        number, line = next(((n, line) for n, line in lines if line.strip()), (None, ""))
        if number is None:
            return empty_file(path, "article")
        names = ", ".join(sorted(loader.name for loader in self.loaders))
        problem = f"its format is not one that elevant recognises. It starts {quoted(line)}."
        query = starter_query(path, flag.replace("input-", "").replace("format", "select"), role)
        hint = f"{'Or' if query else 'Convert it, or'} name its format with {flag}: {names}."
        hint = hint if query is None else f"{query}\n\n{hint}"
        return InputError(path, number, problem, hint + self._faults)
