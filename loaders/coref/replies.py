"""A language model's clusters: CRAC's plain text and JSON, Markdown links, or lists of strings."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Any

from elevant.core.documents import Cluster, CorefCorpus, CorefMention, Document, Span
from elevant.core.errors import InputError
from elevant.core.records import Reading
from elevant.core.wording import count

from ..field_names import NAMES, first_named
from ..fields import names_an_answer, no_such_field
from ..folders import stem
from ..json_values import first_objects
from ..reply_json import as_span, json_in, without_reasoning
from ..reply_lines import REPLY_KEYS, check_is_plain, id_of, is_table, json_records, table_records
from ..text_files import read_head, read_text, split_lines

EXPECTED = 'A document has "doc_id", and the reply as "output" or lists of mentions as "clusters".'
_LISTS = ("predicted_clusters", "clusters_token_offsets", "clusters")
_KEYS = (_LISTS[0], _LISTS[1], *REPLY_KEYS, _LISTS[2], "text")
_IN_A_REPLY = ("predictedclusters", "clusterstokenoffsets", "clusters", "chains", "entities")
_TAG = re.compile(r"(\[?)([\w.]+)(\]?)")
_MARKDOWN = re.compile(r"\]\(#?((?:cluster[_ -]?|e)?\d+)\)|[\[\]]|\w+|[^\s]", re.IGNORECASE)
_LINK_END = re.compile(r"\]\(#?(?:cluster[_ -]?|e)?\d+\)", re.IGNORECASE)


def reply_fields(path: Path, reading: Reading) -> list[str]:
    lines = [line for _, line in _records(path, reading)]
    others = (key for line in lines for key in line if names_an_answer(key))
    return list(dict.fromkeys([_key_of(lines), *others]))


def _is_json(path: Path) -> bool:
    head = read_head(path).decode("utf-8-sig", errors="replace")
    return bool(re.match(r'PAR1|\s*(\[\s*)?\{\s*"', head) or first_objects(head, 1))


def _key_of(lines: list[dict[str, Any]]) -> str:
    return next((key for key in _KEYS if any(key in line for line in lines)), "output")


def _records(path: Path, reading: Reading) -> list[tuple[int, dict[str, Any]]]:
    """Those of a JSON file, or of CRAC's array within a code fence."""
    if _is_json(path):
        return json_records(path, EXPECTED)
    if is_table(text := "" if reading.is_in_folder else read_text(path), reading.field):
        return table_records(path, reading.field)
    check_is_plain(path, text)
    arrays = (
        [v for v, is_mended in json_in(text) if isinstance(v, list) and not is_mended]
        if "doc_id" in text
        else []
    )
    return [
        (1, one) for array in arrays for one in array if isinstance(one, dict) and "doc_id" in one
    ]


def read_replies(path: Path, reading: Reading) -> CorefCorpus:
    if reading.role == "labels":
        problem = "it is written as a language model's reply, which cannot be a key."
        hint = "Are key and response swapped? CRAC's keys are its CoNLL-U files."
        raise InputError(path, None, problem, hint)
    reader, documents = _Reader(), []
    if lines := _records(path, reading):
        key = reading.field or _key_of([line for _, line in lines])
        if not any(key in line for _, line in lines):
            raise no_such_field(path, key, (name for _, line in lines for name in line))
        for number, line in lines:
            given, name = line.get(key), id_of(line, path, number)
            document = reader.reply(given) if isinstance(given, str) else reader.listed(given, line)
            documents.append(document or Document(words=[]))
            documents[-1].name, documents[-1].line = None if name is None else str(name), number
    elif reading.field is not None:
        raise no_such_field(path, reading.field, [])
    elif reading.is_in_folder or "```json" in (text := read_text(path)):
        documents = [reader.reply(read_text(path))]
        documents[0].name = stem(path) if reading.is_in_folder else None
    else:
        for number, reply in enumerate(split_lines(text), start=1):
            if reply.strip() and not re.fullmatch(r"\s*```\w*\s*", reply):
                documents.append(reader.reply(reply))
                documents[-1].line = number
    for document in documents:
        document.source, document.is_generated = str(path), True
    return CorefCorpus(str(path), documents, warnings=reader.warnings())


class _Reader:
    """Reads replies, and counts what it has to repair in them."""

    def __init__(self) -> None:
        self._unpaired = self._unreadable = self._mended = 0

    def warnings(self) -> list[str]:
        repairs = (
            (self._unpaired, "bracket", "without a partner, dropped"),
            (self._unreadable, "mention", "that cannot be read or lie outside the tokens, dropped"),
            (self._mended, "document", "with broken JSON, which is mended"),
        )
        return [f"{count(number, noun)} {what}." for number, noun, what in repairs if number]

    def reply(self, reply: str) -> Document:
        """A refusal comes out as words without clusters."""
        reply = without_reasoning(reply)
        if re.search(r"\|(\[[\w.]+|[\w.]+\])", reply):
            return self._tagged(reply)
        if _LINK_END.search(reply):
            return self._linked(reply)
        found = []
        for value, is_mended in json_in(reply):
            record = value[0] if isinstance(value, list) and len(value) == 1 else value
            if isinstance(record, dict) and (key := first_named(_IN_A_REPLY, record)):
                document = self.listed(record[key], record)
            else:
                document = self.listed(value, {})
            # A text may have brackets of its own.
            if document and (any(document.listed or document.clusters) or len(reply) < 200):
                found.append((document, is_mended))
        if not found:
            return Document(words=reply.split())
        filled = [one for one, _ in found if any(one.listed or one.clusters)]
        # An empty answer may follow an example.
        final = found[-1][0]
        if not filled or (final.listed == [] and final.words == filled[-1].words):
            filled.append(final)
        *earlier, last = filled
        # An object with tokens is a whole answer, so one with other tokens is about another text.
        if any(one.words != last.words for one in earlier):
            return Document(words=[])
        self._mended += any(is_mended for _, is_mended in found)
        last.earlier_lists = [one.listed for one in earlier if one.listed]
        return last

    def listed(self, clusters: Any, record: dict[str, Any]) -> Document | None:
        """Offsets count the record's tokens if it has any, and else the key's."""
        if isinstance(clusters, dict):
            clusters = list(clusters.values())
        if not isinstance(clusters, list):
            return None
        lists = [one.get("mentions") if isinstance(one, dict) else one for one in clusters]
        if not all(isinstance(mentions, list) for mentions in lists):
            return None
        read = [[m for m in map(_mention, mentions or ()) if m is not None] for mentions in lists]
        if any(lists) and not any(read):
            return None
        tokens = record.get("tokens")
        words = list(map(str, tokens)) if isinstance(tokens, list) else []
        document = Document(words=words, listed=read)
        if words and not any(isinstance(m, str) for mentions in read for m in mentions):
            document.listed = None
            for number, spans in enumerate(read):
                inside = [
                    CorefMention(*m) for m in spans if isinstance(m, tuple) and m[1] <= len(words)
                ]
                document.clusters += [Cluster(f"e{number + 1}", inside)] * bool(inside)
        kept = len(document.mentions) + sum(map(len, document.listed or ()))
        self._unreadable += sum(len(mentions or ()) for mentions in lists) - kept
        return document

    def _tagged(self, reply: str) -> Document:
        words, opened = list[str](), defaultdict[str, list[int]](list)
        found = defaultdict[str, list[CorefMention]](list)
        for at, token in enumerate(reply.split()):
            word, bar, tags = token.rpartition("|")
            # A bar without a bracket after it is the word's own.
            if not (bar and word and re.search(r"[\[\]]", tags)):
                word, tags = token, ""
            words.append(word)
            parts = [tag for tag in _TAG.findall(tags) if tag[0] or tag[2]]
            self._unreadable += bool(tags and not parts)
            # One mention of an entity may end on the word where its next one starts.
            for opens, entity, closes in sorted(parts, key=lambda tag: bool(tag[0])):
                if opens:
                    opened[entity].append(at)
                if closes and opened[entity]:
                    found[entity].append(CorefMention(opened[entity].pop(), at + 1))
                elif closes:
                    self._unpaired += 1
        self._unpaired += sum(map(len, opened.values()))
        return _document(words, found)

    def _linked(self, reply: str) -> Document:
        """Markdown, in which links may be nested: [[her](#1) brother](#2)."""
        tokens, opened, pairs = list(_MARKDOWN.finditer(reply)), [], {}
        for at, token in enumerate(tokens):
            if token[0] == "[":
                opened.append(at)
            elif token[0][0] == "]" and opened:
                start = opened.pop()
                pairs.update({at: start} if token[1] else {})
            elif token[1]:
                self._unpaired += 1
        words, places, marks = list[str](), [], set(pairs.values())
        found = defaultdict[str, list[CorefMention]](list)
        for at, token in enumerate(tokens):
            places.append(len(words))
            if at in pairs and places[pairs[at]] < len(words):
                found[token[1].lower()].append(CorefMention(places[pairs[at]], len(words)))
            elif at not in marks and not token[1]:
                words.append(token[0])
        return _document(words, found)


def _document(words: list[str], found: dict[str, list[CorefMention]]) -> Document:
    clusters = [
        Cluster(entity, sorted(mentions, key=lambda mention: (mention.start, -mention.end)))
        for entity, mentions in found.items()
    ]
    clusters.sort(key=lambda cluster: cluster.mentions[0].start)
    return Document(words=words, clusters=clusters)


def _mention(given: Any) -> str | Span | None:
    """A string, or a span that is given with an inclusive end."""
    if isinstance(given, dict):
        given = given.get(first_named([*NAMES["mention"], "text"], given) or "")
    if isinstance(given, str):
        return given if given.strip() else None
    span = as_span(given)
    return (span[0], span[1] + 1) if span and span[0] <= span[1] else None
