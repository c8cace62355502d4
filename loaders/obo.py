"""Ontologies in the OBO format, parsed by fastobo."""

import io
import re
from pathlib import Path
from typing import Any

import fastobo

from elevant.core.errors import InputError
from elevant.core.wording import count, quoted

from .references import obo_pages, short_id
from .terms import CUT_SHORT_HINT, Ontology, Term
from .text_files import read_text, split_lines

_TAGS = {"id", "name", "is_a", "alt_id", "is_obsolete", "replaced_by"}
_HEADER_TAGS = {"data-version", "idspace", "import"}
# The last four are those of OBO 1.0.
_QUOTING_TAGS = {"def": "def: {} []"} | dict.fromkeys(
    ("synonym", "exact_synonym", "narrow_synonym", "broad_synonym", "related_synonym"),
    "synonym: {} EXACT []",
)
_QUOTED = re.compile(r'("(?:[^"\\]++|\\.)*+")(?:[^\[]*+|.*\].*)')
_WRITTEN_BY_A_TOOL = re.compile(r"^(ontology|auto-generated-by|saved-by):", re.MULTILINE)
_TAG = re.compile(r"[\w-]+")
# A brace or an exclamation mark that starts neither a qualifier nor a comment, as in chemistry.
_PLAIN_SIGN = re.compile(r'(?<!\\)\{(?![\w:]+ ?= ?")|(?<=[^\\\s])!')


def read_obo(path: Path) -> Ontology:
    lines = split_lines(text := read_text(path))
    ontology = Ontology(path)
    last, instances = None, 0
    try:
        frames = fastobo.iter(io.BytesIO("\n".join([*map(_pared, lines), ""]).encode()), threads=1)
        header = [(clause.raw_tag(), clause.raw_value()) for clause in frames.header()]
        for frame in frames:
            instances += isinstance(frame, fastobo.instance.InstanceFrame)
            last = _add(ontology, frame) if isinstance(frame, fastobo.term.TermFrame) else None
    except SyntaxError as error:
        line = min(error.lineno or 1, len(lines))
        problem = f"this is not valid OBO, at {quoted(lines[line - 1])}."
        hint = f"A stanza starts with its id, and a line reads tag: value. {CUT_SHORT_HINT}"
        raise InputError(path, line, problem, hint) from error
    if last and lines[-1].strip() and _is_unfinished(last, ontology):
        problem = f"it breaks off within the term {quoted(last.id)}."
        hint = f"{CUT_SHORT_HINT} If it is whole, end it with a line break."
        raise InputError(path, len(lines), problem, hint)
    if last:
        # Tools declare each relation that they use, and do so after the terms.
        lacks_relations = "\nrelationship:" in text and "[Typedef]" not in text
        is_from_a_tool = bool(_WRITTEN_BY_A_TOOL.search(text.partition("[Term]")[0]))
        ending = "a [Typedef] for its relations" if lacks_relations and is_from_a_tool else None
        ontology.check_end(text, "!", ending=ending)
    _add_header(ontology, header)
    if instances:
        ontology.notes.append(f"left out {count(instances, '[Instance] stanza')}.")
    return ontology


def _pared(line: str) -> str:
    """Only what we read of a line. fastobo refuses a whole file for one odd date or reference."""
    tag, colon, value = line.partition(":")
    tag, value = tag.strip(), value.strip()
    if tag == "name":
        return "name: " + _PLAIN_SIGN.sub(r"\\\g<0>", value) if value else ""
    if tag in _TAGS or tag in _HEADER_TAGS:
        return f"{tag}: {value}"
    if tag in _QUOTING_TAGS:
        text = _QUOTED.fullmatch(value)
        return _QUOTING_TAGS[tag].format(text[1]) if text else f"{tag} is cut short"
    return "" if tag.startswith("!") or (colon and _TAG.fullmatch(tag)) else line.strip()


def _add(ontology: Ontology, frame: Any) -> Term:
    """Stanzas with the same id describe one term."""
    term_id = _id(frame.id)
    term = ontology.terms.setdefault(term_id, Term(term_id))
    for clause in frame:
        match clause.raw_tag():
            case "name":
                term.name = term.name or clause.name.strip()
            case "def":
                term.description = term.description or " ".join(clause.definition.split()) or None
            case "synonym":
                term.synonyms.append(clause.synonym.desc.strip())
            case "is_a":
                term.parents.append(_id(clause.term))
            case "alt_id":
                term.former_ids.append(_id(clause.alt_id))
            case "is_obsolete":
                term.is_obsolete = clause.obsolete
            case "replaced_by":
                term.successors.append(_id(clause.term))
    return term


def _id(given: object) -> str:
    text = str(given)
    return short_id(re.sub(r"\\(.)", r"\1", text) if "\\" in text else text)


def _is_unfinished(last: Term, ontology: Ontology) -> bool:
    """For a last line without its end, which is how people type and how downloads break off."""
    if last.name is None or set(last.parents) & set(ontology.undefined_parents()):
        return True
    parents = {parent for term in ontology.terms.values() for parent in term.parents}
    apart = [
        term.id
        for term in ontology.terms.values()
        if not (term.parents or term.is_obsolete or term.id in parents)
    ]
    return bool(parents) and apart == [last.id]


def _add_header(ontology: Ontology, header: list[tuple[str, str]]) -> None:
    ontology.about |= obo_pages(ontology.terms)
    for tag, value in header:
        if tag == "import":
            ontology.imports.append(value)
        elif tag == "data-version":
            ontology.about["version"] = value
        elif tag == "idspace":
            prefix, address, *_ = value.split()
            ontology.about[f"pages of {prefix.lower()}"] = address
