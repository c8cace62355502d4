"""The terms of an ontology, whatever its format, and the rows of a KB that they give."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from elevant.core.errors import InputError
from elevant.core.wording import count, quoted, some_of

from .text_files import split_lines

#: The rows of some tables of a knowledge base, by the table's name.
Tables = dict[str, list[tuple[object, ...]]]
CUT_SHORT_HINT = "If the file was cut short, copy or download it again."
_FEWEST_TELLING = 3
#: A smaller file may be typed by hand, and lack what tools always write.
_FEWEST_FROM_A_TOOL = 100
_END_MARK = re.compile(r"^[#!] *end\s*\Z", re.IGNORECASE | re.MULTILINE)


class Term(msgspec.Struct, gc=False):
    id: str
    name: str | None = None
    description: str | None = None
    synonyms: list[str] = []
    parents: list[str] = []
    former_ids: list[str] = []
    is_obsolete: bool = False
    successors: list[str] = []


@dataclass
class Ontology:
    path: Path
    #: By id, in the order of the file.
    terms: dict[str, Term] = field(default_factory=dict)
    imports: list[str] = field(default_factory=list)
    #: Rows for the table `about`.
    about: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def undefined_parents(self) -> list[str]:
        parents = {parent for term in self.terms.values() for parent in term.parents}
        parents.difference_update(*(term.former_ids for term in self.terms.values()))
        return sorted(parents - self.terms.keys())

    def check_end(
        self, text: str, comment: str, *, children: Sequence[str] = (), ending: str | None = None
    ) -> None:
        """A file that breaks off between two terms is still valid, but may show what it lacks.

        `children` are terms that it names and never describes. `ending` is what the tool that
        wrote it puts last, if that is missing.
        """
        ids, lack = list(self.terms), None
        # Tools write terms in the order of their ids, so all the parents it lacks are later ones.
        if ids and ids == sorted(ids):
            namespace = _namespace(ids[-1])
            parents = [one for one in self.undefined_parents() if _namespace(one) == namespace]
            # Unlike a statement of Turtle, a line of OBO may be cut and stay valid.
            is_within_line = comment == "!" and not text.endswith(("\n", "\r"))
            if len(parents) >= (1 if is_within_line else _FEWEST_TELLING) and parents[0] > ids[-1]:
                lack = f"with {quoted(ids[-1])}, before the parents {some_of(parents)}"
        if len(children) >= _FEWEST_TELLING:
            lack = lack or f"without describing the narrower terms {some_of(children)}"
        if ending and len(ids) >= _FEWEST_FROM_A_TOOL:
            lack = lack or f"without {ending}"
        if lack and not _END_MARK.search(text[-200:].replace("\r", "\n")):
            hint = f'{CUT_SHORT_HINT} If it is whole, end it with the line "{comment} end".'
            raise InputError(self.path, len(split_lines(text.rstrip())), f"it ends {lack}.", hint)


def _namespace(term_id: str) -> str:
    return term_id[: max(map(term_id.rfind, ":/#")) + 1]


def tables_of(ontology: Ontology) -> tuple[Tables, list[str]]:
    """With notes on what was read and what was left out."""
    live = {term.id: term for term in ontology.terms.values() if not term.is_obsolete}
    if not live:
        hint = "An ontology has [Term] stanzas, OWL or RDFS classes, or SKOS concepts."
        raise InputError(ontology.path, None, "it defines no term that is in use.", hint)
    successors, ambiguous = _successors(ontology, live)
    tables: Tables = {
        "about": list(ontology.about.items()),
        "entities": [(term.id, term.name, None, term.description) for term in live.values()],
        "aliases": [
            (text, term.id)
            for term in live.values()
            for text in (term.name, *term.synonyms)
            if text
        ],
        "parents": [
            (term.id, parent)
            for term in live.values()
            for given in term.parents
            if (parent := successors.get(given, given)) != term.id
        ],
        "former_ids": list(successors.items()),
    }
    in_use = f"{len(live):,} of them in use" if len(live) < len(ontology.terms) else "all in use"
    sizes = (
        count(len(set(tables["parents"])), "link to a parent", "links to parents"),
        count(len(successors), "former id"),
    )
    notes = [f"{count(len(ontology.terms), 'term')}, {in_use}, with {' and '.join(sizes)}."]
    notes += ontology.notes
    if obsolete := len(ontology.terms.keys() - live.keys() - successors.keys()):
        notes.append(f"left out {count(obsolete, 'obsolete term')} with no single successor.")
    if ambiguous:
        notes.append(f"left out former ids that lead to several terms: {some_of(ambiguous)}.")
    if ontology.imports:
        notes.append(f"its imports are not followed: {some_of(ontology.imports)}.")
    if undefined := ontology.undefined_parents():
        notes.append(f"it does not define the parents {some_of(undefined)}, so they have no names.")
    return tables, notes


def _successors(ontology: Ontology, live: dict[str, Term]) -> tuple[dict[str, str], list[str]]:
    """Each former id's term of today, and the former ids that have several."""
    steps = defaultdict(set)
    for term in ontology.terms.values():
        for former in term.former_ids:
            steps[former].add(term.id)
        if term.is_obsolete:
            steps[term.id].update(term.successors)
    successors, ambiguous = {}, []
    for former in sorted(steps.keys() - live.keys()):
        seen, queue, ends = {former}, [former], []
        for step in queue:
            if step in live or step not in steps:
                ends.append(step)
            else:
                queue += steps[step] - seen
                seen |= steps[step]
        if len(ends) == 1:
            successors[former] = ends[0]
        elif ends:
            ambiguous.append(former)
    return successors, ambiguous
