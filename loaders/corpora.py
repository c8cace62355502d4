"""A file or a folder, in any format, as one corpus."""

import re
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from elevant.core.errors import InputError
from elevant.core.records import Corpus, Loader, Reading
from elevant.core.wording import count, some_of

from .article_texts import add_texts
from .file_bytes import STANDARD_INPUT, MemoryFile, no_regular_file, on_disk, read_bytes
from .folders import files_in, stem
from .registry import Registry
from .text_files import text_encoding

if TYPE_CHECKING:
    from elevant.core.documents import CorefCorpus


def read_corpus(
    path: Path, reading: Reading, input_format: str | None = None, flag: str = "--input-format"
) -> "Corpus | CorefCorpus":
    """`flag` is what messages call the option that names the format."""
    encoding = text_encoding(reading.encoding, re.sub("(input-)?format", "encoding", flag))
    with on_disk(path) as file, encoding:
        corpus = _read_path(file, reading, input_format, flag)
    if file != path:
        corpus.source = str(STANDARD_INPUT)
        for part in corpus.articles if isinstance(corpus, Corpus) else corpus.documents:
            part.source = None
    return corpus


def _read_path(
    path: Path, reading: Reading, input_format: str | None, flag: str
) -> "Corpus | CorefCorpus":
    registry = Registry()
    named = None if input_format is None else registry.named(input_format)
    if not (isinstance(path, MemoryFile) or path.is_file()):
        if path.is_dir():
            return _read_folder(path, reading, registry, named, flag)
        if not path.exists():
            raise InputError(path, None, "there is no such file or folder.", "Check the path.")
        raise no_regular_file(path)
    loader = named or registry.recognise(path)
    if loader is None:
        read_bytes(path)  # If it is too large or damaged, that is the first thing to say.
        raise registry.unrecognised(path, flag, reading.role)
    return _read_file(loader, path, reading)


def fields_of(path: Path, input_format: str, reading: Reading) -> list[str]:
    """The field that is read by default, then the others that could be."""
    registry = Registry()
    loader = registry.named(input_format)
    if loader.fields is None:
        return []
    with on_disk(path) as path, text_encoding(reading.encoding):
        files = [path]
        if path.is_dir() and not isinstance(path, MemoryFile):
            files = [file for file in files_in(path) if registry.recognise(file) is loader]
        return list(dict.fromkeys(name for file in files for name in loader.fields(file, reading)))


def _read_file(loader: Loader, path: Path, reading: Reading) -> "Corpus | CorefCorpus":
    if reading.field is not None and loader.fields is None:
        problem = f"the format {loader.name} has no fields to choose from."
        raise InputError(path, None, problem, "Leave out --field.")
    corpus = loader.read(path, reading)
    corpus.input_format = loader.name
    return corpus


def _read_folder(
    folder: Path, reading: Reading, registry: Registry, named: Loader | None, flag: str
) -> "Corpus | CorefCorpus":
    files = files_in(folder)
    if not files:
        raise InputError(folder, None, "it is empty: there is no file.", "Check the path.")
    formats = {path: registry.recognise(path) for path in files}
    loader = named or _only_format(folder, formats, flag)
    if loader is None:
        raise registry.unrecognised(files[0], flag, reading.role)
    # A file that is cut short or empty looks like no format. To skip it would shift the others.
    kinds = {(path.parent, path.suffix) for path in files if formats[path] is loader}
    chosen = [
        path
        for path in files
        if not kinds or (formats[path] in (loader, None) and (path.parent, path.suffix) in kinds)
    ]
    reading = replace(reading, is_in_folder=True)
    corpus = _joined(folder, [_read_file(loader, path, reading) for path in chosen])
    rest = sorted(set(files) - set(chosen))
    if isinstance(corpus, Corpus) and corpus.needs_texts and rest:
        add_texts(corpus, folder, rest)
        return corpus
    stems = set(map(stem, chosen))
    if isinstance(corpus, Corpus):
        stems |= {stem(Path(str(article.id))) for article in corpus.articles}
    if others := [path.name for path in rest if stem(path) not in stems]:
        skipped = f"{count(len(others), 'file')} ({some_of(others)})"
        corpus.warnings.append(f"{skipped} not read: the others have the format {loader.name}.")
    return corpus


def _only_format(folder: Path, formats: dict[Path, Loader | None], flag: str) -> Loader | None:
    found = Counter(loader for loader in formats.values() if loader is not None)
    if len(found) > 1:
        listed = ", ".join(f"{loader.name} ({number})" for loader, number in found.items())
        problem = f"it holds files in several formats: {listed}."
        raise InputError(folder, None, problem, f"Give one file, or choose a format with {flag}.")
    return next(iter(found), None)


def _joined(folder: Path, parts: "list[Corpus | CorefCorpus]") -> "Corpus | CorefCorpus":
    whole = parts[0]
    warnings = [f"{Path(part.source).name}: {text}" for part in parts for text in part.warnings]
    if isinstance(whole, Corpus):
        corpora = [part for part in parts if isinstance(part, Corpus)]
        for part in corpora:
            for article in part.articles:
                article.source = article.source or part.source
        # A file without mentions shows nothing of how they are written.
        whole = next((p for p in corpora if any(a.mentions for a in p.articles)), whole)
        whole.articles = [article for part in corpora for article in part.articles]
    else:
        whole.documents = [d for p in parts if not isinstance(p, Corpus) for d in p.documents]
    whole.source, whole.warnings = str(folder), warnings
    return whole
