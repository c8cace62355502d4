"""Linking texts that belong to no benchmark."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from elevant.core.cache import cache_folder
from elevant.core.changes import Progress
from elevant.core.digests import digest
from elevant.core.errors import InputError
from elevant.core.limits import LONGEST_ARTICLE
from elevant.core.records import Article, Corpus
from elevant.core.wording import count
from elevant.linkers.base import Document
from elevant.linkers.journal import Journal
from elevant.linkers.registry import Context, LinkerSource
from elevant.linkers.runner import Runner
from elevant.loaders import STANDARD_INPUT, on_disk, read_text, split_lines


def read_texts(paths: Sequence[Path], by_line: bool) -> list[Article]:
    """An article for each file, or for each line that is not blank. Line ends become LF."""
    articles: list[Article] = []
    for path in paths:
        with on_disk(path) as file:
            source, content = path if file == path else STANDARD_INPUT, read_text(file)
        if "\0" in content:
            problem = "it has NUL characters, as binary files and UTF-16 do."
            raise InputError(source, None, problem, "Save it as plain text in UTF-8.")
        if not content.strip():
            raise InputError(source, None, "it is empty: there is no text in it.")
        lines = split_lines(content)
        texts = enumerate(lines, start=1) if by_line else [(None, "\n".join(lines).rstrip("\n"))]
        articles += [
            Article(text, line=line, source=str(source)) for line, text in texts if text.strip()
        ]
    return articles


def link_texts(
    source: LinkerSource, articles: list[Article], context: Context, progress: Progress
) -> Corpus:
    documents = [_document(article) for article in articles]
    with closing(Runner(source, context)) as runner:
        journal = None
        if len(documents) > 1:
            # Not beside the workspace: most linkers need none.
            folder = cache_folder() / "linking"
            journal = Journal(folder, runner.linker, digest([d.text for d in documents]))
            runner.prepare(journal, documents)
        found = runner.in_the_texts(runner.run(documents, journal, progress=progress))
    if journal:
        journal.discard()
    linked = [
        Article(document.text, sorted(mentions, key=lambda m: (m.start, m.end)), id=number)
        for number, (document, mentions) in enumerate(zip(documents, found, strict=True))
    ]
    for article in linked:
        for mention in article.mentions:
            mention.text = (article.text or "")[mention.start : mention.end]
            mention.candidates = tuple(mention.candidates)
    return Corpus(runner.linker.name, linked, runner.linker.reference_style)


def _document(article: Article) -> Document:
    text, source = article.text or "", article.source or "texts"
    if len(text) > LONGEST_ARTICLE:
        problem = f"the text has {count(len(text), 'character')}; the limit is {LONGEST_ARTICLE:,}."
        raise InputError(source, article.line, problem, "Split it, or use --lines.")
    return Document(text, source if article.line is None else f"{source}:{article.line}")
