"""What must be said beside resolvers' figures: the rules and trees that they rest on."""

from collections import Counter
from typing import NamedTuple

from elevant.core.wording import some_of
from elevant.questions.selection import Selection
from elevant.store.connection import identifier
from elevant.store.reader import Reader


class Rules(NamedTuple):
    experiment: str
    benchmark: str
    match: str
    singletons: str
    zeros: str
    note: str | None
    coverage: float
    has_links: bool
    precision_tree: str

    @property
    def run(self) -> str:
        return f"{self.experiment} on {self.benchmark}"

    @property
    def options(self) -> dict[str, str]:
        """Those that change a score. The usual rule for zeros goes without saying."""
        zeros = {"zeros": self.zeros} if self.zeros == "linear" else {}
        return {"match": self.match, **zeros, "singletons": self.singletons}


def rules_of(reader: Reader, selection: Selection) -> list[Rules]:
    query = (
        f"SELECT {', '.join(map(identifier, Rules._fields))} FROM coref_experiments "
        f"WHERE {selection.condition(reader)} ORDER BY benchmark, experiment"
    )
    return [Rules(*row) for row in reader.query(query).rows]


def resolver_remarks(
    reader: Reader, selection: Selection, of_errors: bool, tree: str | None
) -> tuple[list[str], list[str]]:
    """Caveats, then notes. `of_errors` says that the figures count the edges of `tree`."""
    caveats = []
    resolvers = rules_of(reader, selection)
    said: dict[str, list[str]] = {}
    for rules in resolvers:
        *first, last = (f"--{name} {value}" for name, value in rules.options.items())
        said.setdefault(f"scored with {', '.join(first)} and {last}", []).append(rules.run)
        if of_errors and not tree and rules.note:
            said.setdefault(rules.note, []).append(rules.run)
    notes = [f"{some_of(runs)}: {remark}." for remark, runs in said.items()]

    if partial := [rules.run for rules in resolvers if rules.coverage < 1]:
        caveats.append(
            f"{some_of(partial)}: some of the key's documents are not covered, and their mentions "
            "count as missed."
        )
    unlinked = [rules.run for rules in resolvers if not rules.has_links]
    if of_errors and tree == "system_output" and unlinked:
        caveats.append(
            f"{some_of(unlinked)}: the links are not known, so the tree system_output finds no "
            "errors. Choose another tree, or add the experiment with --antecedents."
        )
    if of_errors and tree == "system_output":
        notes.append("the tree system_output has no recall side, so it finds no recall errors.")
    manners = {(rules.benchmark, *rules.options.values()) for rules in resolvers}
    caveats += [
        f"the experiments on {name} are scored by different rules, so their figures do not compare."
        for name, number in sorted(Counter(name for name, *_ in manners).items())
        if number > 1
    ]
    trees = {(rules.benchmark, rules.precision_tree) for rules in resolvers}
    caveats += [
        f"the links of only some resolvers on {name} are known, so their precision errors follow "
        "different trees and do not compare. Choose the tree accessibility for all, with --tree "
        "or in the web app's menu Options or Tree."
        for name, number in sorted(Counter(name for name, _ in trees).items())
        if number > 1 and of_errors and not tree
    ]
    return caveats, notes
