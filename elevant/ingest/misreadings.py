"""Signs, from a benchmark's labels, that an output is not read as it was meant."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from elevant.core.errors import InputError
from elevant.core.records import Corpus, Mention, ReferenceStyle
from elevant.core.wording import count, quoted
from elevant.ingest.options import Options
from elevant.ingest.validation import BEYOND_CHANCE, LENIENT_HINT
from elevant.loaders import id_kind, parse_reference
from elevant.store.connection import Connection

# A fault of this kind shows everywhere, so the first articles are enough.
_SAMPLE = """
SELECT article_no, start_char, end_char, reference FROM facts.labels
WHERE benchmark_key = $1 AND article_no <= (
    SELECT max(article_no) FROM facts.labels WHERE benchmark_key = $1 AND label_no < 10000
)
"""
#: What would have to be added to each start and end, and why.
_SLIPS = {
    (0, 1): "have an inclusive end",
    (0, -1): "end one character later than the labels'",
    (-1, -1): "count from 1",
    (-1, 0): "count from 1, with an inclusive end",
    (1, 1): "be one lower than the labels'",
}

_Found = list[tuple[int, Mention]]


class Labels(NamedTuple):
    style: ReferenceStyle
    #: By article, start and end.
    references: dict[tuple[int, int, int], str | None]

    def sampled(self, output: Corpus, numbers: Sequence[int]) -> _Found:
        last = max(self.references, default=(-1,))[0]
        paired = zip(numbers, output.articles, strict=True)
        return [
            (n, mention) for n, article in paired if n <= last + 1 for mention in article.mentions
        ]

    def hits(self, found: _Found, start: int = 0, end: int = 0) -> int:
        """How many have a label's span, once they are moved so far."""
        return sum((n, m.start + start, m.end + end) in self.references for n, m in found)

    def room(self, found: _Found) -> int:
        """The most that could have one."""
        covered = {number for number, _ in found}
        return min(len(found), sum(number in covered for number, _, _ in self.references))


def sample_labels(connection: Connection, benchmark_key: int, style: ReferenceStyle) -> Labels:
    rows = connection.execute(_SAMPLE, [benchmark_key]).fetchall()
    return Labels(style, {(number, start, end): given for number, start, end, given in rows})


def check_numbering(
    output: Corpus, numbers: Sequence[int], ids: Sequence[str], labels: Labels
) -> None:
    """Ids from 1 all exist among ids from 0, if the last article has no mention."""
    if not all(article.id is not None and article.text is None for article in output.articles):
        return
    found, end = labels.sampled(output, numbers), int(output.has_inclusive_ends)
    now = labels.hits(found, end=end)
    parts = [_counted(name) for name in ids]
    positions = {part: position for position, part in enumerate(parts) if part}
    for step, which in ((-1, "before"), (1, "after")):
        moves = {
            n: positions.get((p[0], p[1] + step)) if (p := parts[n]) else None for n in numbers
        }
        if None in moves.values():
            continue
        moved = [(moves[number] or 0, mention) for number, mention in found]
        if is_far_better(then := labels.hits(moved, end=end), now, len(found)):
            problem = (
                f"its article ids seem to be off by one: {count(then, 'prediction')} would have "
                f"a label's span in the article {which}, and {now:,} have in the one they name."
            )
            hint = (
                "Number the articles as the benchmark does, which is from 0 if it has no ids, or "
                f"give their texts. {LENIENT_HINT}"
            )
            raise InputError(output.source, None, problem, hint)


def _counted(name: str) -> tuple[str, int] | None:
    """An id such as doc12 or "12 EU" as its number, and what stands before that."""
    match = re.search(r"(?<![0-9])([0-9]{1,18})[^0-9]*$", name)
    return (name[: match.start()], int(match[1])) if match else None


def doubt_about_spans(
    output: Corpus, found: _Found, labels: Labels, options: Options
) -> str | None:
    now, room = labels.hits(found), labels.room(found)
    if 2 * now > room:
        return None
    then, slip = max((labels.hits(found, *slip), slip) for slip in _SLIPS)
    if is_far_better(then, now, room):
        is_inclusive = options.ends_are_inclusive(output.has_inclusive_ends)
        cause, cure = _SLIPS[slip], "Mend them, or the benchmark's."
        if slip == (0, -1) and is_inclusive:
            cause, cure = "have an exclusive end", "Read them so with --exclusive-end."
        elif slip == (0, 1) and not is_inclusive:
            cure = "Mend them, or read them so with --inclusive-end."
        problem = (
            f"its offsets seem to {cause}: {count(then, 'prediction')} would then have a label's "
            f"span, and {now:,} have now."
        )
        if then >= BEYOND_CHANCE and not options.lenient:
            raise InputError(output.source, None, problem, f"{cure} {LENIENT_HINT}")
        return f"{problem} {cure}"
    if room >= 20 and 10 * now < room:
        return (
            f"only {now:,} of {count(len(found), 'prediction')} have a label's span. Check that "
            "the offsets count characters of the same texts, and that the articles are in order."
        )
    return None


def doubt_about_ids(output: Corpus, found: _Found, labels: Labels) -> str | None:
    """Where the two sides write ids of different kinds, nothing can match."""
    apart, compared = [], 0
    for number, mention in found:
        given = labels.references.get((number, mention.start, mention.end))
        if given is None or mention.reference is None:
            continue
        true = parse_reference(given, labels.style)
        predicted = parse_reference(mention.reference, output.reference_style)
        if true.entity_id is not None and predicted.entity_id is not None:
            compared += 1
            # A title against an id is among the caveats, until it is looked up.
            if true.status == predicted.status and _are_apart(id_kind(true), id_kind(predicted)):
                apart.append((predicted, true))
            elif 10 * (compared - len(apart)) >= len(found):
                return None  # The rest cannot change the answer.
    if 10 * len(apart) <= 9 * compared:
        return None
    predicted, true = apart[0]
    rule = (
        "Titles in two languages match only where the knowledge base maps both."
        if true.status == "pending"
        else "Ids of different kinds never match, so write them alike."
    )
    return (
        f"its references are such as {quoted(str(predicted.entity_id))}, and the labels' such as "
        f"{quoted(str(true.entity_id))}. {rule}"
    )


def _are_apart(kind: str, other: str) -> bool:
    """An id without a prefix may equal one with any."""
    shorter, longer = sorted((kind, other), key=len)
    return kind != other and not (shorter == "" and longer.endswith(":"))


def is_far_better(then: int, now: int, room: int) -> bool:
    return then >= 2 and then > 3 * now and 3 * then >= room
