"""Text with links written into it: `{ mention } [ Title ]`, `[[Title|mention]]` or `[[Title]]`."""

import re
from pathlib import Path

from msgspec import Struct

from elevant.errors import InputError
from elevant.records import Article, Corpus, Loader, Mention, Reading
from elevant.wording import count, some_of

from .folders import stem
from .json_keys import has_key
from .text_files import read_json_lines, read_text, split_lines

EXPECTED = 'A line has the marked text as "output", "prediction" or "text", and perhaps an "id".'
_LINK = re.compile(
    r"\{(?P<mention>[^{}]*)\}\s*\[(?P<title>[^\[\]]*)\]"
    r"|\[\[(?P<target>[^\[\]|]*)(?:\|(?P<anchor>[^\[\]]*))?\]\]"
)
_REMAINS = re.compile(r"\[\[|\]\]|\}\s?\[")
_KEYS = ("output", "prediction", "text")


class _Line(Struct):
    id: str | int | None = None
    output: str | None = None
    prediction: str | None = None
    text: str | None = None


def _recognises(head: str) -> bool:
    """JSON has such brackets too, around numbers and strings."""
    if re.match(r'\s*(?:\[\s*)*[\[{]\s*(?:"[^"\n]*"\s*[:,]|[0-9.]+\s*,)', head) and not has_key(
        head, *_KEYS
    ):
        return False
    titles = (link["title"] or link["target"] or "" for link in _LINK.finditer(head))
    return any(re.match(r'\s*(?!"[^"]*",)[^,]*?[^\W\d]', title[:200]) for title in titles)


def _read(path: Path, reading: Reading) -> Corpus:
    text = read_text(path)
    if has_key(text[: 2**16], *_KEYS):
        articles = []
        for number, line in read_json_lines(path, _Line, EXPECTED):
            given = [t for t in (line.output, line.prediction, line.text) if t is not None]
            if not given:
                raise InputError(path, number, "this line has no text.", EXPECTED)
            articles.append(_article(given[0], line.id, number))
    elif reading.is_in_folder:
        articles = [_article("\n".join(split_lines(text)).strip(), stem(path), 1)]
    else:
        lines = enumerate(split_lines(text), start=1)
        articles = [_article(line.strip(), None, number) for number, line in lines if line.strip()]
    corpus = Corpus(str(path), articles, has_loose_spacing=True)
    if broken := [str(a.line) for a in articles if _REMAINS.search(a.text or "")]:
        corpus.warnings.append(
            f"{count(len(broken), 'text')} (line {some_of(broken)}) with brackets that make no "
            "link; they are read as text."
        )
    return corpus


def _article(marked: str, article_id: str | int | None, line: int) -> Article:
    pieces, mentions, length, done = [], [], 0, 0
    for link in _LINK.finditer(marked):
        title = (link["title"] or link["target"] or "").strip()
        shown = link["mention"].strip() if link["mention"] is not None else link["anchor"] or title
        pieces += [marked[done : link.start()], shown]
        length += link.start() - done
        start = length + len(shown) - len(shown.lstrip())
        mentions.append(Mention(start, start + len(shown.strip()), title or None))
        length, done = length + len(shown), link.end()
    return Article("".join(pieces) + marked[done:], mentions, article_id, line=line)


LOADER = Loader("inline", _recognises, _read)
