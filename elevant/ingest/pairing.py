"""Finding the benchmark's article for each article of an output."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from elevant.errors import InputError
from elevant.records import Article, Corpus
from elevant.wording import count, quoted

MASK = "*"


class StoredArticle(NamedTuple):
    """An article of a benchmark. Its position in a list of these is its article_no."""

    id: str
    text: str | None
    labels_digest: str


def pair_articles(output: Corpus, stored: Sequence[StoredArticle], benchmark: str) -> list[int]:
    """Pair by the whole text where both sides have it, else by id, else by order."""
    if all(a.text is not None for a in output.articles) and all(s.text is not None for s in stored):
        return _by_text(output, stored, benchmark)
    positions = {article.id: position for position, article in enumerate(stored)}
    ids = [str(article.id) for article in output.articles if article.id is not None]
    has_useful_ids = len(set(ids)) == len(output.articles) and any(i in positions for i in ids)
    if has_useful_ids:
        for article in output.articles:
            if str(article.id) not in positions:
                problem = f"benchmark {benchmark} has no article {quoted(str(article.id))}."
                hint = "Check that the output was made for this benchmark."
                raise InputError(output.source, article.line, problem, hint)
        paired = [positions[article_id] for article_id in ids]
    elif len(output.articles) == len(stored):
        paired = list(range(len(stored)))
    else:
        problem = (
            f"it has {count(len(output.articles), 'article')}, and benchmark {benchmark} has "
            f"{len(stored):,}. Without texts or matching ids they can only be paired by order."
        )
        hint = "Give each article its text or its id, or write one for each of the benchmark's."
        raise InputError(output.source, None, problem, hint)
    for article, position in zip(output.articles, paired, strict=True):
        ours, theirs = article.text, stored[position].text
        if ours is not None and theirs is not None and not _same_text(ours, theirs):
            raise _foreign_text(output, article, stored, benchmark)
    return paired


def unmasks(clear: str, masked: str) -> bool:
    """Whether `masked` is `clear` with words starred out, as in a text that is not free."""
    return (
        len(clear) == len(masked)
        and MASK * 2 in masked
        and clear != masked
        and all(hidden in (MASK, shown) for shown, hidden in zip(clear, masked, strict=True))
    )


def _same_text(one: str, other: str) -> bool:
    return one == other or unmasks(one, other) or unmasks(other, one)


def _by_text(output: Corpus, stored: Sequence[StoredArticle], benchmark: str) -> list[int]:
    by_text: dict[str, list[int]] = defaultdict(list)
    by_length: dict[int, list[int]] = defaultdict(list)
    for position, known in enumerate(stored):
        by_text[known.text or ""].append(position)
        by_length[len(known.text or "")].append(position)
    positions = {known.id: position for position, known in enumerate(stored)}

    # Among repeated texts, ids decide if they agree with the texts throughout.
    by_id = [positions.get(str(article.id), -1) for article in output.articles]
    if len(set(by_id)) == len(by_id) and all(
        position >= 0 and _same_text(article.text or "", stored[position].text or "")
        for article, position in zip(output.articles, by_id, strict=True)
    ):
        return by_id

    paired: dict[int, None] = {}
    for article in output.articles:
        text = article.text or ""
        copies = by_text.get(text) or [
            position
            for position in by_length[len(text)]
            if _same_text(text, stored[position].text or "")
        ]
        if not copies:
            raise _foreign_text(output, article, stored, benchmark)
        free = next((position for position in copies if position not in paired), None)
        if free is None:
            problem = f"this text comes more often than in benchmark {benchmark}."
            hint = "Remove the repeated article. Was the file written to twice?"
            raise InputError(output.source, article.line, problem, hint)
        paired[free] = None
    return list(paired)


def _shared_start(one: str, other: str) -> int:
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _foreign_text(
    output: Corpus, article: Article, stored: Sequence[StoredArticle], benchmark: str
) -> InputError:
    text = article.text or ""
    shared, nearest = max((_shared_start(text, s.text or ""), s.text or "") for s in stored)
    problem = f"the text {quoted(text, 40)} is not in benchmark {benchmark}."
    if shared >= min(len(text) // 2, 15) and shared:
        start = max(shared - 10, 0)
        problem += (
            f" The nearest one differs at character {shared}: it has "
            f"{quoted(nearest[start : shared + 15])}, not {quoted(text[start : shared + 15])}."
        )
    hint = "Check that the output was made for this benchmark, and that its texts were not changed."
    return InputError(output.source, article.line, problem, hint)
