"""What is refused, and what is warned of, in a key or a response."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import itemgetter

from elevant.core.documents import CorefCorpus, CorefMention, Document, Span
from elevant.core.errors import InputError
from elevant.core.limits import DEEPEST_NESTING, LONGEST_ARTICLE
from elevant.core.wording import count, quoted
from elevant.ingest.coref.document_pairs import check_names
from elevant.ingest.coref.rows import text_of
from elevant.ingest.misreadings import is_far_better
from elevant.ingest.options import DEFAULTS, Options
from elevant.ingest.validation import BEYOND_CHANCE, LENIENT_HINT
from elevant.loaders import empty_file

_MOST_LISTED = 50
#: Among so many mentions of a real key, some are a single word.
_ENOUGH_MENTIONS = 20
#: How far a mention's start and end would move, and what the user is told of that.
_SHIFTS = {
    (0, -1): ("shorter", "If its ends are exclusive, use --exclusive-end."),
    (0, 1): ("longer", "If its ends are inclusive, use --inclusive-end."),
    (-1, -1): ("earlier", "Offsets must count from 0."),
}


def check_corpus(corpus: CorefCorpus, options: Options) -> None:
    _check_options(corpus, options)
    if not corpus.documents:
        raise empty_file(corpus.source, "document")
    check_names(corpus)
    for document in corpus.documents:
        if len(" ".join(document.words)) > LONGEST_ARTICLE:
            raise too_long(corpus, document)
        _check_nesting(corpus, document)


def _check_options(corpus: CorefCorpus, options: Options) -> None:
    """One that would have no effect must not seem to have had one."""
    end = "inclusive-end" if options.inclusive_end else "exclusive-end"
    unfit = {
        options.flag("offsets"): options.offsets != DEFAULTS.offsets,
        options.flag(end): options.inclusive_end is not None and not corpus.has_offsets,
        "--texts": options.texts is not None,
        "--types": options.types and not any(map(has_titles, corpus.documents)),
    }
    for flag, is_given in unfit.items():
        if is_given:
            problem = f"{flag} does not apply to this coreference file."
            raise InputError(corpus.source, None, problem, "Leave it out.")


def has_titles(document: Document) -> bool:
    return any(mention.reference for mention in document.mentions)


def _check_nesting(corpus: CorefCorpus, document: Document) -> None:
    spans = {(m.start, m.end) for m in document.mentions if m.start < m.end}
    starts, ends = sorted(map(itemgetter(0), spans)), sorted(map(itemgetter(1), spans))
    for word, earliest_end in zip(starts[DEEPEST_NESTING:], ends, strict=False):
        if word < earliest_end:
            problem = (
                f"in document {title_of(document)}, the word {quoted(document.words[word])} is in "
                f"more than {DEEPEST_NESTING} different mentions, which is the limit."
            )
            line = document.word_lines[word] if document.word_lines else document.line
            hint = "Check where the mentions end, and leave out mere candidates."
            raise InputError(document.source or corpus.source, line, problem, hint)


def too_long(corpus: CorefCorpus, document: Document) -> InputError:
    problem = (
        f"the document {title_of(document)} is too long: the limits are {LONGEST_ARTICLE:,} "
        "characters, and 60 MB with its tags and trees."
    )
    return InputError(document.source or corpus.source, document.line, problem, "Split it.")


def check_links(document: Document, source: str) -> None:
    """Each link must join two mentions of one cluster, and an anaphor has one link at most."""
    homes: dict[Span, set[int]] = defaultdict(set)
    for number, cluster in enumerate(document.clusters):
        for mention in cluster.mentions:
            homes[mention.start, mention.end].add(number)
    antecedents: dict[Span, Span] = {}
    for link in document.links or ():
        ends = anaphor, antecedent = link.anaphor, link.antecedent
        if absent := [span for span in ends if span not in homes]:
            problem = f"{_inclusive(absent[0])} is no mention of the response"
        elif anaphor == antecedent:
            problem = f"{_inclusive(anaphor)} is linked to itself"
        elif not homes[anaphor] & homes[antecedent]:
            problem = (
                f"{_inclusive(anaphor)} and {_inclusive(antecedent)} are in different clusters"
            )
        elif antecedents.setdefault(anaphor, antecedent) != antecedent:
            problem = f"{_inclusive(anaphor)} has a second antecedent"
        else:
            continue
        hint = (
            "Check that the links were made with this response. "
            "Tokens count from 0 in the document, and the end is inclusive."
        )
        raise InputError(source, link.line, f"in document {title_of(document)}, {problem}.", hint)


def key_warnings(corpus: CorefCorpus) -> Iterator[str]:
    yield from corpus.warnings
    repeats = list(_repeats(corpus.documents))
    if shared := [place for place, ids in repeats if len(set(ids)) > 1]:
        lead = f"{count(len(shared), 'span')} in several entities, which is an error in the key."
        yield listing(f"{lead} Each counts in its first entity only:", shared)
    if doubled := [place for place, ids in repeats if len(set(ids)) == 1]:
        yield listing(f"{count(len(doubled), 'repeated mention')}, each counted once:", doubled)
    if not any(document.clusters for document in corpus.documents):
        yield "the key has no mention at all."
    if corpus.has_offsets:
        lengths = [m.end - m.start for document in corpus.documents for m in document.mentions]
        if len(lengths) >= _ENOUGH_MENTIONS and 1 not in lengths:
            yield (
                f"none of its {len(lengths):,} mentions is a single word. If its ends are "
                "exclusive, use --exclusive-end, or in `score` --gold-exclusive-end."
            )


def response_warnings(documents: Sequence[Document]) -> Iterator[str]:
    if repeats := [place for place, _ in _repeats(documents)]:
        lead = f"{count(len(repeats), 'repeated mention')}, scored as the official scorer would:"
        yield listing(lead, repeats, " The view coref_repeats has all of a stored experiment's.")
    if not any(document.clusters for document in documents):
        yield "the response has no mention at all."
    linked = [document for document in documents if document.links is not None]
    needed = sum(len({(m.start, m.end) for m in d.mentions}) - len(d.clusters) for d in linked)
    given = sum(len({link.anaphor for link in document.links or ()}) for document in linked)
    if given < needed:
        yield (
            f"its clusters need {count(needed, 'link')}, and only {given:,} are given. "
            "Precision errors are sought among those."
        )


def shifted_ends(
    source: str, key: Sequence[Document], response: Mapping[int, Document], lenient: bool
) -> Iterator[str]:
    """Offsets that were meant otherwise give a score, but a wrong one."""
    gold = {(n, m.start, m.end) for n in response for m in key[n].mentions}
    found = {(n, m.start, m.end) for n, document in response.items() for m in document.mentions}
    matches = len(gold & found)
    if 2 * matches + 1 >= len(found):
        return
    for (to_start, to_end), (change, cure) in _SHIFTS.items():
        others = len(gold & {(n, start + to_start, end + to_end) for n, start, end in found})
        problem = (
            f"{matches:,} of its mentions are in the key, and {others:,} would be if they were "
            f"one word {change}."
        )
        if others >= BEYOND_CHANCE and is_far_better(others, matches, len(found)) and not lenient:
            raise InputError(source, None, problem, f"{cure} {LENIENT_HINT}")
        if others > 2 * matches + 1:
            yield f"{problem} {cure}"


def listing(lead: str, items: Sequence[str], rest: str = "") -> str:
    lines = [lead, *items[:_MOST_LISTED]]
    if len(items) > _MOST_LISTED:
        lines.append(f"and {len(items) - _MOST_LISTED:,} more.{rest}")
    return "\n  ".join(lines)


def title_of(document: Document) -> str:
    return quoted(document.name or " ".join(document.words[:6]), 100)


def place_of(document: Document, mention: CorefMention) -> str:
    line = mention.line or document.line
    where = "" if line is None else f", line {line}"
    return f"{quoted(text_of(mention, document.words), 40)} in {title_of(document)}{where}"


def _repeats(documents: Iterable[Document]) -> Iterator[tuple[str, list[str]]]:
    """Each repeated span in words, with the ids of its copies' clusters."""
    for document in documents:
        mentions = document.mentions
        if len({(mention.start, mention.end) for mention in mentions}) == len(mentions):
            continue
        copies: dict[object, list[tuple[CorefMention, str]]] = defaultdict(list)
        for cluster in document.clusters:
            for m in cluster.mentions:
                copies[m.start, m.end, m.words, m.empty_nodes].append((m, cluster.id))
        for same in copies.values():
            if len(same) > 1:
                ids = [cluster_id for _, cluster_id in same]
                yield f"{place_of(document, same[0][0])} (entities {', '.join(ids[:9])})", ids


def _inclusive(span: Span) -> str:
    return f"({span[0]}, {span[1] - 1})"
