"""Finding the benchmark's article for each article of an output."""

import itertools
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from operator import ne
from typing import NamedTuple
from unicodedata import normalize

from elevant.core.errors import InputError
from elevant.core.records import Article, Corpus
from elevant.core.wording import count, quoted
from elevant.ingest.validation import fault

MASK = "*"
NORMALISED_HINT = "Only the Unicode form (NFC or NFD) of accents differs. Keep the benchmark's."
# Tokenizers drop zero-width characters as they drop spaces.
_BLANK = re.compile(r"[\s\u200b\ufeff]+")
_NUMBER = re.compile(r"0*([0-9]+)(?:\.0| .*)?|([0-9]+test[ab])[ _].*")


class StoredArticle(NamedTuple):
    """An article of a benchmark. Its position in a list of these is its article_no."""

    id: str
    text: str | None
    labels_digest: str


class TextIndex:
    def __init__(self, stored: Sequence[StoredArticle]) -> None:
        self._by_text: dict[str, list[int]] = defaultdict(list)
        self._by_length: dict[int, list[str]] = defaultdict(list)
        for position, known in enumerate(stored):
            self._by_text[known.text or ""].append(position)
        for text in self._by_text:
            self._by_length[len(text)].append(text)

    def copies(self, text: str) -> list[int]:
        """The positions of the articles that have this text, be it masked on either side."""
        if text in self._by_text:
            return self._by_text[text]
        alike = (known for known in self._by_length[len(text)] if _same_text(text, known))
        return sorted(position for known in alike for position in self._by_text[known])


def has_texts(output: Corpus, stored: Sequence[StoredArticle]) -> bool:
    return all(a.text is not None for a in output.articles) and all(
        known.text is not None for known in stored
    )


def pair_articles(output: Corpus, stored: Sequence[StoredArticle], benchmark: str) -> list[int]:
    """Pair by the whole text where both sides have it, else by id, else by order."""
    if has_texts(output, stored):
        return _by_text(output, stored, benchmark)
    paired = _by_id(output, stored, benchmark) or _by_order(output, stored, benchmark)
    for article, position in zip(output.articles, paired, strict=True):
        ours, theirs = article.text, stored[position].text
        if ours is not None and theirs is not None and not _same_text(ours, theirs):
            raise _foreign_text(output, article, stored, benchmark)
    return paired


def squeezed(text: str | None) -> str:
    return _BLANK.sub("", text or "")


def unmasks(clear: str, masked: str) -> bool:
    """Whether `masked` is `clear` with words starred out, as in a text that is not free."""
    return (
        len(clear) == len(masked)
        and MASK * 2 in masked
        and clear != masked
        and all(hidden in (MASK, shown) for shown, hidden in zip(clear, masked, strict=True))
    )


def shared_start(one: str, other: str) -> int:
    differences = itertools.compress(itertools.count(), map(ne, one, other))
    return next(differences, min(len(one), len(other)))


def _same_text(one: str, other: str) -> bool:
    return one == other or unmasks(one, other) or unmasks(other, one)


def _without_ending(name: str) -> str:
    return name.removesuffix(".txt")


def _last_part(address: str) -> str:
    return address.rpartition("/")[2]


def _number(name: str) -> str:
    """A spreadsheet makes 7 of 007, a data frame 7.0, and AIDA's ids have a word after it."""
    match = _NUMBER.fullmatch(name[:200])
    return match[1] or match[2] if match else name


def _by_id(output: Corpus, stored: Sequence[StoredArticle], benchmark: str) -> list[int] | None:
    """None if the ids are of no use: missing, repeated, or of another kind than the benchmark's."""
    ids = [str(article.id) for article in output.articles if article.id is not None]
    if len(set(ids)) < len(output.articles):
        _check_order_is_meant(output, stored)
        return None
    paired = [-1] * len(ids)
    for short in (str, _without_ending, _last_part, _number):
        positions = {short(known.id): position for position, known in enumerate(stored)}
        found = [positions.get(short(name), -1) for name in ids]
        is_unambiguous = len(positions) == len(stored) and len(set(map(short, ids))) == len(ids)
        if is_unambiguous and found.count(-1) < paired.count(-1):
            paired = found
    if max(paired) < 0:
        return None
    if -1 not in paired:
        return paired
    # The benchmark counts from 0 and the output from 1, or the reverse.
    if len(ids) == len(stored) and ids in ([str(n + k) for n in range(len(ids))] for k in (0, 1)):
        return None
    article = output.articles[paired.index(-1)]
    problem = f"benchmark {benchmark} has no article {quoted(str(article.id))}."
    hint = f"Check that the output was made for it. Its ids are such as {quoted(stored[0].id)}."
    raise fault(output, article, None, problem, hint)


def _check_order_is_meant(output: Corpus, stored: Sequence[StoredArticle]) -> None:
    """Where most ids are the benchmark's, one that repeats or lacks does not undo the others."""
    ids = [None if article.id is None else str(article.id) for article in output.articles]
    known = [article.id for article in stored]
    is_in_order = len(ids) == len(known) and all(
        given in (None, own) for given, own in zip(ids, known, strict=True)
    )
    if is_in_order or 2 * len(set(known).intersection(ids)) <= len(ids):
        return
    seen: set[str | None] = {None}
    for article, given in zip(output.articles, ids, strict=True):
        if given in seen:
            fact = "has no id" if given is None else f"has the id {quoted(given)} of an earlier one"
            hint = "Give each article its own id, once. To pair them by order, give none an id."
            raise fault(output, article, None, f"this article {fact}.", hint)
        seen.add(given)


def _by_order(output: Corpus, stored: Sequence[StoredArticle], benchmark: str) -> list[int]:
    if output.is_unordered and len(stored) > 1:
        problem = (
            f"its ids are not benchmark {benchmark}'s, and a batch's results come in any order."
        )
        hint = f"Make each custom_id an article's id, such as {quoted(stored[0].id, 120)}."
        raise InputError(output.source, None, problem, hint)
    if len(output.articles) != len(stored):
        problem = (
            f"it has {count(len(output.articles), 'article')}, and benchmark {benchmark} has "
            f"{len(stored):,}. Without texts or matching ids they can only be paired by order."
        )
        hint = (
            f"Give each article its text or its id (such as {quoted(stored[0].id, 120)}), "
            "or write one for each of the benchmark's."
        )
        raise InputError(output.source, None, problem, hint)
    if len(stored) > 1 and any(article.id is not None for article in output.articles):
        output.warnings.append(
            f"its article ids are not those of benchmark {benchmark}, so they are paired by order."
        )
    elif len(stored) > 1 and "://" in stored[0].id:
        output.warnings.append(
            f"its articles are paired by order with those of benchmark {benchmark}, which run from "
            f"{stored[0].id} to {stored[-1].id}. NIF has no order, so give texts or ids to be sure."
        )
    return list(range(len(stored)))


def _by_text(output: Corpus, stored: Sequence[StoredArticle], benchmark: str) -> list[int]:
    # Among repeated texts, ids decide if they agree with the texts throughout.
    positions = {known.id: position for position, known in enumerate(stored)}
    by_id = [positions.get(str(article.id), -1) for article in output.articles]
    if len(set(by_id)) == len(by_id) and all(
        position >= 0 and _same_text(article.text or "", stored[position].text or "")
        for article, position in zip(output.articles, by_id, strict=True)
    ):
        return by_id

    index, paired = TextIndex(stored), list[int]()
    all_copies = []
    for article in output.articles:
        if not (copies := index.copies(article.text or "")):
            raise _foreign_text(output, article, stored, benchmark)
        all_copies.append(copies)
    to_come, first_free = Counter(copies[0] for copies in all_copies), Counter[int]()
    for article, copies in zip(output.articles, all_copies, strict=True):
        text = copies[0]
        if first_free[text] == len(copies):
            problem = f"this text comes more often than in benchmark {benchmark}."
            hint = "Remove the repeated article. Was the file written to twice?"
            raise fault(output, article, None, problem, hint)
        # An output that lacks some copies means the one that follows its article before.
        following = bisect_right(copies, paired[-1]) if paired else 0
        chosen = max(first_free[text], min(following, len(copies) - to_come[text]))
        paired.append(copies[chosen])
        first_free[text], to_come[text] = chosen + 1, to_come[text] - 1
    return paired


def _foreign_text(
    output: Corpus, article: Article, stored: Sequence[StoredArticle], benchmark: str
) -> InputError:
    text = article.text or ""
    shared, nearest = max((shared_start(text, s.text or ""), s.text or "") for s in stored)
    problem = f"the text {quoted(text, 40)} is not in benchmark {benchmark}."
    if shared >= min(len(text) // 2, 15) and shared:
        start = max(shared - 10, 0)
        problem += (
            f" The nearest one differs at character {shared}: it has "
            f"{quoted(nearest[start : shared + 15])}, not {quoted(text[start : shared + 15])}."
        )
    hint = "Check that the output was made for this benchmark, and that its texts were not changed."
    if squeezed(text) in (squeezed(known.text) for known in stored):
        hint = "Only white space differs. To move the mentions onto its texts, use --lenient."
    elif normalize("NFC", text) in (normalize("NFC", known.text or "") for known in stored):
        hint = NORMALISED_HINT
    return fault(output, article, None, problem, hint)
