"""Saying why a figure is not available: for which experiments, and what would give it."""

import re
from collections import defaultdict
from collections.abc import Iterable

from elevant.core.result import Row
from elevant.core.wording import all_of, some_of

_LEAD = "not available: needs "
_KB = "a KB with "
#: By the words of a reason, which the SQL gives in the column `note`.
_CURES = {
    "a look-up of": "`elevant kb sync` does that look-up.",
    "a KB with parents": "Load an ontology with `elevant kb load`.",
    "a KB with (?!parents$)": "`elevant kb sync` gets a KB for Wikidata's entities, and "
    "`elevant kb load` reads your own.",
    "candidates": 'Add the output again with "candidates" for each mention, best first.',
    "the articles' texts": "Add the benchmark again with --texts DIR.",
    "the benchmark's types": 'Add the output again with a "type" for each mention.',
}

Runs = tuple[tuple[str, str], ...]


def cure(note: str) -> str:
    return " ".join(step for words, step in _CURES.items() if re.search(words, note))


def named(runs: Iterable[tuple[str, str]]) -> str:
    """Such as "genre and wat on kore50"."""
    by_benchmark = defaultdict(list)
    for experiment, benchmark in sorted(set(runs)):
        by_benchmark[benchmark].append(experiment)
    if len(by_benchmark) > 1 and max(map(len, by_benchmark.values())) > 2:
        return (
            f"{sum(map(len, by_benchmark.values()))} experiments on {all_of(sorted(by_benchmark))}"
        )
    return some_of(f"{all_of(names)} on {on}" for on, names in sorted(by_benchmark.items()))


def why_unavailable(rows: Iterable[Row], item: str = "", subject: str = "") -> list[str]:
    """A sentence for each reason in the column `note`, about a `subject` or the column `item`.

    What one set of experiments lacks in the KB is said once.
    """
    lacking: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
    for row in rows:
        if row["note"]:
            wanted = row["note"].removeprefix(_LEAD)
            lacking[subject or row[item], wanted].append((row["experiment"], row["benchmark"]))
    reasons: dict[tuple[Runs, str], dict[str, str]] = defaultdict(dict)
    for (name, wanted), runs in lacking.items():
        reasons[tuple(sorted(set(runs))), _KB if wanted.startswith(_KB) else wanted][name] = wanted
    return [_sentence(runs, wishes) for (runs, _), wishes in reasons.items()]


def why_miscategorised(rows: Iterable[Row]) -> list[str]:
    """For rows of categories, where one that is not available leaves its errors to another."""
    missing = {bool(row["note"]) for row in rows if row["error_group"] == "wrong_disambiguation"}
    return [
        "a wrong entity whose category is not available counts under the next category that "
        "fits, or only under wrong_disambiguation."
    ] * (len(missing) > 1)


def _sentence(runs: Runs, wishes: dict[str, str]) -> str:
    wanted, *others = set(wishes.values())
    if others:
        listed = (re.split(", | and ", wish.removeprefix(_KB)) for wish in wishes.values())
        wanted = _KB + all_of(sorted({part for parts in listed for part in parts}), 9)
    verb, needs = ("are", "they need") if len(wishes) > 1 else ("is", "it needs")
    said = f"{all_of(wishes, 9)} {verb} not available for {named(runs)}: {needs} {wanted}."
    return f"{said} {cure(wanted)}".strip()
