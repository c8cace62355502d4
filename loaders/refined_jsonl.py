"""ReFinED's JSONL: a text a line, with "mentions" or, in its AIDA files, "spans"."""

import re
from pathlib import Path

from msgspec import Struct

from elevant.errors import InputError
from elevant.records import Article, Corpus, Loader, Mention, Reading, Role
from elevant.wording import count, some_of

from .json_keys import has_key
from .references import is_wiki_reference
from .text_files import read_head, read_json_lines

EXPECTED = (
    'A line has "text", and "mentions" with "start", "length" and "wiki_name", or "spans" with '
    '"start", "length" and "uris".'
)
#: The keys under which a script adds the wanted side to a copy of the other side's file.
_ADDED = {
    "labels": r'"(labels|gold_(?:spans|mentions|entities))"\s*:\s*\[\s*\{',
    "predictions": r'"(entity_mentions|output|pred(?:icted|ictions?)?'
    r'(?:_(?:span|mention|entit|wiki|title|uri|qid)\w*)?)"\s*:',
}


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
    id: str | int | None = None
    doc_title: str | None = None
    mentions: list[_Mention] | None = None
    spans: list[_Span] | None = None


def _read(path: Path, reading: Reading) -> Corpus:
    _check_side(path, reading.role)
    articles, unread = [], []
    uses_spans = None
    for number, line in read_json_lines(path, _Line, EXPECTED):
        if line.mentions is None and line.spans is None:
            raise InputError(path, number, 'this line has no "mentions".', EXPECTED)
        if uses_spans is None and (line.mentions or line.spans):
            uses_spans = bool(line.spans)
        if line.mentions if uses_spans else line.spans:
            problem = f'it has "mentions" and "spans", and either may be the {reading.role}.'
            raise InputError(path, number, problem, f"Keep only the key of the {reading.role}.")
        mentions = [
            Mention(m.start, m.start + m.length, m.wiki_name, m.mention)
            for m in line.mentions or ()
        ]
        for span in line.spans or ():
            mentions.append(Mention(span.start, span.start + span.length, page := _page(span.uris)))
            if page is None and any(map(is_wiki_reference, span.uris)):
                unread.append(str(number))
        articles.append(Article(line.text, mentions, line.id, line.doc_title, line=number))
    corpus = Corpus(str(path), articles)
    if unread:
        corpus.warnings.append(
            f"{count(len(unread), 'span')} (line {some_of(dict.fromkeys(unread))}) with an address "
            'at Wikidata or DBpedia in "uris" but none at Wikipedia; each is NIL.'
        )
    return corpus


def _check_side(path: Path, role: Role) -> None:
    head = read_head(path).decode(errors="replace")
    if added := re.search(_ADDED[role], head):
        problem = f'it has "{added[1]}" beside ReFinED\'s keys, and either may hold the {role}.'
        hint = f"Keep only the {role}, or name the format that they have."
        raise InputError(path, head.count("\n", 0, added.start()) + 1, problem, hint)


def _page(uris: tuple[str, ...]) -> str | None:
    return next((uri for uri in uris if "wikipedia.org/" in uri and is_wiki_reference(uri)), None)


LOADER = Loader("refined", lambda head: has_key(head, "wiki_name", "uris"), _read)
