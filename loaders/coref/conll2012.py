"""CoNLL-2012 and its dialects: a word a line, and brackets in the last column."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import zip_longest
from pathlib import Path
from urllib.parse import unquote

from elevant.coref.records import Cluster, CorefCorpus, CorefMention, Document
from elevant.errors import InputError
from elevant.wording import quoted

from ..text_files import read_text
from .columns import BLANKS, add_ontonotes_layers, add_universal_layers

BEGIN = re.compile(r"[ \t]*#[ \t]*begin document(.*)")
_END = re.compile(r"[ \t]*#[ \t]*end document")
_ID = r"[^()|*\s]+"
_BRACKET = re.compile(rf"\(({_ID})\)|\(({_ID})|({_ID})\)")
#: GUM writes the type before an entity's number, and its Wikipedia title after it.
_GUM_ID = re.compile(r"[a-z]+-(\d+)(?:-(.+))?")
_COUNTER = re.compile(r"\d+(?:[-.]\d+)?")

#: The entity of a bracket, and its Wikipedia title.
_Label = tuple[str, str | None]
_Rows = list[list[str]]


def read_conll2012(path: Path) -> CorefCorpus:
    documents = [_Block(path, *block).document() for block in _blocks(path)]
    if not documents:
        hint = "In CoNLL-2012, each document stands between `#begin document` and `#end document`."
        raise InputError(path, 1, "no document begins in this file.", hint)
    return CorefCorpus(str(path), documents)


def _blocks(path: Path) -> Iterator[tuple[str, int, list[str]]]:
    """Each document's name, the number of its first line, and the lines that follow that one."""
    lines = re.split(r"\r\n?|\n", text) if "\r" in (text := read_text(path)) else text.split("\n")
    name, first, done = None, 0, 0
    for index in [index for index, line in enumerate(lines) if " document" in line]:
        if begin := BEGIN.match(lines[index]):
            if name is not None:
                break
            _check_is_outside(path, lines, done, index)
            name, first = begin[1].strip(), index + 1
        elif _END.match(lines[index]) and name is not None:
            yield name, first, lines[first:index]
            name, done = None, index + 1
    if name is not None:
        hint = "End it with `#end document`. If the file was cut short, write it again."
        raise InputError(path, first, f"document {quoted(name)} never ends.", hint)
    if done:
        _check_is_outside(path, lines, done, len(lines))


def _check_is_outside(path: Path, lines: list[str], start: int, end: int) -> None:
    for index in range(start, end):
        if lines[index].strip()[:1] not in ("", "#"):
            hint = "Put `#begin document (NAME); part 000` above its document, or delete it."
            raise InputError(path, index + 1, "this line is in no document.", hint)


class _Block:
    """The lines of one document."""

    def __init__(self, path: Path, name: str, line: int, lines: list[str]) -> None:
        self._path, self._name, self._line, self._lines = path, name, line, lines
        self._rows: _Rows = []
        self._row_lines: list[int] = []
        self._sentence_starts: list[int] = []
        is_new_sentence = True
        for number, text in enumerate(lines, start=line + 1):
            text = text.strip(" \t")
            if not text:
                is_new_sentence = True
            elif "\t" in text or text[0] != "#":
                if is_new_sentence:
                    self._sentence_starts.append(len(self._rows))
                    is_new_sentence = False
                self._rows.append(text.split("\t") if "\t" in text else _split_at_spaces(text))
                self._row_lines.append(number)

    def document(self) -> Document:
        rows = self._rows
        columns = list(zip_longest(*rows, fillvalue=""))
        word_column = _word_column(columns)
        if word_column is not None and min(map(len, rows)) <= word_column:
            short = next(word for word, row in enumerate(rows) if len(row) <= word_column)
            hint = "Give each line the same columns, with tabs or with spaces between them."
            raise self._error(short, f"this line has no word in column {word_column + 1}.", hint)
        document = Document(
            name=self._name or None,
            words=[""] * len(rows) if word_column is None else list(columns[word_column]),
            sentence_starts=self._sentence_starts,
            clusters=self._clusters(-1 if word_column is None else word_column),
            source=str(self._path),
            line=self._line,
            word_lines=self._row_lines,
        )
        width = min(map(len, rows), default=0)
        if word_column == 3:
            # The shortest line ends with the coreference, unless that cell is empty.
            end = width if "*" in columns[width - 1] else width - 1
            add_ontonotes_layers(document, columns[4:end])
        elif word_column == 1 and width >= 10:
            add_universal_layers(document, columns)
        return document

    def _clusters(self, word_column: int) -> list[Cluster]:
        clusters: dict[str, list[CorefMention]] = {}
        opened: dict[str, list[CorefMention]] = {}
        for word, row in enumerate(self._rows):
            if row[-1] in BLANKS or len(row) == word_column + 1:
                continue
            line = self._row_lines[word]
            singles, opens, closes = self._brackets(word, row[-1].strip())
            # This is the official scorer's order, whatever the order within the cell.
            for entity, title in singles:
                mention = CorefMention(word, word + 1, reference=title, line=line)
                clusters.setdefault(entity, []).append(mention)
            for entity, title in opens:
                mention = CorefMention(word, word, reference=title, line=line)
                clusters.setdefault(entity, []).append(mention)
                opened.setdefault(entity, []).append(mention)
            for entity, _ in closes:
                if not opened.get(entity):
                    problem = f"a mention of entity {entity} is closed that was never opened."
                    raise self._error(word, problem, f"Add its `({entity}`, or delete this one.")
                opened[entity].pop().end = word + 1
        if unclosed := [(left[0].start, entity) for entity, left in opened.items() if left]:
            word, entity = min(unclosed)
            problem = f"a mention of entity {entity} is opened and never closed."
            raise self._error(word, problem, f"Add `{entity})` to its last word.")
        return [Cluster(entity, mentions) for entity, mentions in clusters.items()]

    def _brackets(self, word: int, cell: str) -> tuple[list[_Label], ...]:
        brackets = _read_cell(cell)
        # After a closing tab, the cell is the one before an empty last column, or the tab is stray.
        if self._lines[self._row_lines[word] - self._line - 1].rstrip(" ").endswith("\t") and not (
            brackets and all(entity.isdecimal() for kind in brackets for entity, _ in kind)
        ):
            return [], [], []
        if brackets is None:
            hint = "It takes brackets such as (7), (7 and 7), or - for none."
            raise self._error(word, f"the last column holds {quoted(cell)}.", hint)
        return brackets

    def _error(self, word: int, problem: str, hint: str) -> InputError:
        problem = f"in document {quoted(self._name)}, {problem}"
        return InputError(self._path, self._row_lines[word], problem, hint)


def _split_at_spaces(text: str) -> list[str]:
    """A word may hold other white space, such as a no-break space."""
    return text.split() if text.isascii() else [cell for cell in text.split(" ") if cell]


def _word_column(columns: list[tuple[str, ...]]) -> int | None:
    """The word follows the document's name, its part and the word's number, or those it has."""
    counts = [all(map(_COUNTER.fullmatch, set(column) - {""})) for column in columns[:3]]
    if len(columns) >= 5 and counts[2] and (counts[1] or not counts[0]):
        return 3
    if len(columns) >= 3 and counts[0]:
        return 1
    if len(columns) >= 4 and counts[1]:
        return 3 if counts[2] and not any(map(_read_cell, set(columns[3]))) else 2
    if len(columns) >= 5 and len(set(columns[0])) == 1:
        return 3
    if len(columns) == 2 and counts[0] and not all(map(_read_cell, set(columns[1]))):
        return 1
    is_name = len(columns) == 2 and len(columns[0]) > 1 and len(set(columns[0])) == 1
    return 0 if len(columns) >= 2 and not is_name else None


@lru_cache(maxsize=2**14)
def _read_cell(cell: str) -> tuple[list[_Label], ...] | None:
    """The cell's one-word mentions, its openings and its closings. None if it is something else."""
    if _BRACKET.sub("", cell).strip("|") and cell not in BLANKS:
        return None
    found = _BRACKET.findall(cell)
    return tuple([_label(ids[kind]) for ids in found if ids[kind]] for kind in range(3))


def _label(bracket: str) -> _Label:
    if gum := _GUM_ID.fullmatch(bracket):
        return gum[1], gum[2] and unquote(gum[2])
    return bracket, None
