"""Texts that lie in files of their own, joined to the articles that name them."""

from collections.abc import Sequence
from pathlib import Path
from unicodedata import normalize
from urllib.parse import unquote

from elevant.errors import InputError
from elevant.records import Article, Corpus
from elevant.wording import count, quoted

from .folders import stem
from .text_files import decode, read_bytes
from .units import cuts_a_word


def add_texts(corpus: Corpus, folder: Path, files: Sequence[Path]) -> None:
    """An id is only ever looked up among these files, so it cannot lead out of the folder."""
    by_name: dict[str, list[Path]] = {}
    for names in (lambda p: p.relative_to(folder).as_posix(), lambda p: p.name, stem):
        found: dict[str, list[Path]] = {}
        for path in files:
            found.setdefault(normalize("NFC", names(path)), []).append(path)
        by_name = found | by_name
    unused = dict.fromkeys(files)
    for article in corpus.articles:
        if article.text is not None:
            continue
        name = normalize("NFC", str(article.id))
        paths = by_name.get(name) or by_name.get(unquote(name)) or []
        if len(paths) != 1:
            problem = f"{folder} has {count(len(paths), 'file')} for the article {quoted(name)}."
            hint = "Each article needs one text file, named as its id, with any ending."
            raise InputError(article.source or corpus.source, article.line, problem, hint)
        article.text = _text_as_counted(paths[0], article)
        unused.pop(paths[0], None)
    if corpus.lists_mentions and unused:
        corpus.articles += [
            Article(_text_as_counted(path, Article()), id=stem(path), source=str(path))
            for path in unused
        ]
        corpus.warnings.append(
            f"{count(len(unused), 'text')} in {folder} with no mention, such as "
            f"{next(iter(unused)).name}; each is an article all the same."
        )
    corpus.needs_texts = False


def _text_as_counted(path: Path, article: Article) -> str:
    """A BOM and CRs are kept only if the mentions' own texts show that the offsets count them."""
    whole = decode(read_bytes(path), path, "utf-8")
    bare = whole.removeprefix("\ufeff")
    forms = dict.fromkeys((bare.replace("\r\n", "\n"), bare, whole.replace("\r\n", "\n"), whole))
    return min(forms, key=lambda text: _misfits(text, article)) if len(forms) > 1 else whole


def _misfits(text: str, article: Article) -> int:
    def misfits(start: int, end: int, anchor: str | None) -> bool:
        if anchor is not None:
            return not text.startswith(anchor, start)
        span = text[start:end]
        return end > len(text) or span != span.strip() or cuts_a_word(text, start)

    return sum(misfits(m.start, m.end, m.text) for m in article.mentions)
