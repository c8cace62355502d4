"""ReFinED's JSONL: a text a line, with "mentions" or, in its AIDA files, "spans"."""

from pathlib import Path

from msgspec import Struct

from elevant.errors import InputError
from elevant.records import Article, Corpus, Loader, Mention, Reading

from .json_keys import has_key
from .references import is_wiki_reference
from .text_files import read_json_lines

EXPECTED = (
    'A line has "text", and "mentions" with "start", "length" and "wiki_name", or "spans" with '
    '"start", "length" and "uris".'
)


class _Mention(Struct, gc=False):
    start: int
    length: int
    wiki_name: str | None
    mention: str | None = None


class _Span(Struct, gc=False):
    start: int
    length: int
    uris: tuple[str, ...]


class _Line(Struct):
    text: str
    doc_title: str | None = None
    mentions: list[_Mention] | None = None
    spans: list[_Span] | None = None


def _read(path: Path, reading: Reading) -> Corpus:
    articles = []
    for number, line in read_json_lines(path, _Line, EXPECTED):
        if line.mentions is None and line.spans is None:
            raise InputError(path, number, 'this line has no "mentions".', EXPECTED)
        mentions = [
            Mention(m.start, m.start + m.length, m.wiki_name, m.mention)
            for m in line.mentions or ()
        ]
        mentions += [
            Mention(span.start, span.start + span.length, _page(span.uris))
            for span in line.spans or ()
        ]
        articles.append(Article(line.text, mentions, title=line.doc_title, line=number))
    return Corpus(str(path), articles)


def _page(uris: tuple[str, ...]) -> str | None:
    return next((uri for uri in uris if "wikipedia.org/" in uri and is_wiki_reference(uri)), None)


LOADER = Loader("refined", lambda head: has_key(head, "wiki_name", "uris"), _read)
