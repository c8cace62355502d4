"""What is refused, and what is warned of, in the records of a benchmark or an output."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from elevant.core.errors import InputError
from elevant.core.limits import DEEPEST_NESTING, LARGEST_OFFSET, LONGEST_ARTICLE
from elevant.core.records import Article, Corpus, Mention
from elevant.core.wording import count, quoted, some_of
from elevant.loaders import empty_file, is_odd_reference, is_of_another_kb

OFFSETS_HINT = "Offsets count characters (code points) from 0, and the end is exclusive."
LENIENT_HINT = "To load them as they are, use --lenient."
#: So many spans that fit only when their offsets are read otherwise are refused. Fewer are named.
BEYOND_CHANCE = 10
_ODD_TITLES_HINT = " Write NIL for no entity, and use --custom-kb for the ids of another KB."


def fault(
    corpus: Corpus, article: Article, mention: Mention | None, problem: str, hint: str
) -> InputError:
    line = (mention and mention.line) or article.line
    return InputError(article.source or corpus.source, line, problem, hint)


def place(article: Article, mention: Mention | None = None) -> str:
    """Where it stands in its corpus, in a few words."""
    line = (mention and mention.line) or article.line
    if article.source is not None:
        return Path(article.source).name + ("" if line is None else f":{line}")
    if line is not None:
        return f"line {line}"
    return f"article {quoted(str(article.text if article.id is None else article.id), 20)}"


def check_not_empty(corpus: Corpus) -> None:
    if not corpus.articles:
        raise empty_file(corpus.source, "article")


def check_length(corpus: Corpus, article: Article) -> None:
    if (length := len(article.text or "")) > LONGEST_ARTICLE:
        problem = f"this article has {length:,} characters, and the limit is {LONGEST_ARTICLE:,}."
        raise fault(corpus, article, None, problem, "Split it into several.")


def check_benchmark_article(corpus: Corpus, article: Article) -> None:
    check_length(corpus, article)
    if article.evaluation_span is not None:
        start, end = article.evaluation_span
        length = LARGEST_OFFSET if article.text is None else len(article.text)
        if not 0 <= start <= end <= length:
            problem = span_problem("the evaluation span", start, end, length)
            raise fault(corpus, article, None, problem, OFFSETS_HINT)
    for start, end, _ in article.hyperlinks:
        if not 0 <= start <= end <= LARGEST_OFFSET:
            problem = span_problem("the hyperlink", start, end, LARGEST_OFFSET)
            raise fault(corpus, article, None, problem, OFFSETS_HINT)
    parents = {str(label.parent) for label in article.mentions if label.parent is not None}
    if not parents:
        return
    ids = Counter(str(label.id) for label in article.mentions)
    if ambiguous := sorted(parent for parent in parents if ids[parent] > 1):
        problem = f"several labels have the id {ambiguous[0]}, which is named as a parent."
        hint = "Give each label of an article an id of its own."
        raise fault(corpus, article, None, problem, hint)
    if (depth := descend(article.mentions)[1]) > DEEPEST_NESTING:
        problem = f"its labels are nested {depth:,} deep, and the limit is {DEEPEST_NESTING}."
        hint = "A parent is the label that this one lies within, not the one before it."
        raise fault(corpus, article, None, problem, hint)


def article_ids(corpus: Corpus) -> list[str]:
    """The file's ids, or the positions if some are missing or repeat."""
    given = [str(article.id) for article in corpus.articles if article.id is not None]
    if len(set(given)) == len(corpus.articles):
        return given
    return [str(position) for position in range(len(corpus.articles))]


def benchmark_warnings(corpus: Corpus) -> Iterator[str]:
    yield from _mention_warnings(corpus, "label")
    if misnamed := _places(corpus, (a.has_misnamed_children for a in corpus.articles)):
        where = _counted(misnamed, "article")
        yield f'"children" contradicts "parent" in {where}; "parent" is used.'
    if orphans := _places(corpus, (len(descend(a.mentions)[0]) for a in corpus.articles)):
        yield f"{_counted(orphans, 'label')} with a missing parent, never counted."
    repeats = (_repeated_roots(article.mentions) for article in corpus.articles)
    if repeated := _places(corpus, repeats):
        yield (
            f"{_counted(repeated, 'label')} on the span of an earlier one; each of their entities "
            "is required once."
        )
    texts = [(a.text, a.evaluation_span) for a in corpus.articles if a.text is not None]
    if repeated_texts := len(texts) - len(set(texts)):
        yield f"{count(repeated_texts, 'repeated text')}; each copy is scored."
    if not any(article.mentions for article in corpus.articles):
        yield "it has no label at all."


def output_warnings(corpus: Corpus) -> Iterator[str]:
    yield from _mention_warnings(corpus, "prediction")
    if unranked := _places(corpus, (_unranked(article.mentions) for article in corpus.articles)):
        yield (
            f"{_counted(unranked, 'prediction')} on the span of another, with no confidence or "
            "rank between them; each of their entities counts once."
        )
    if not any(article.mentions for article in corpus.articles):
        yield "it has no prediction at all."


def _mention_warnings(corpus: Corpus, noun: str) -> Iterator[str]:
    yield from corpus.warnings
    empties = (sum(0 <= m.start == m.end for m in article.mentions) for article in corpus.articles)
    if empty := _places(corpus, empties):
        yield f"{_counted(empty, noun)} with an empty span."
    yield from _reference_warnings(corpus, noun)


def _reference_warnings(corpus: Corpus, noun: str) -> Iterator[str]:
    style = corpus.reference_style
    references = {m.reference for article in corpus.articles for m in article.mentions}
    if references == {None} and sum(len(article.mentions) for article in corpus.articles) > 2:
        yield f"no {noun} names an entity, so all are NIL."
    given = [reference for reference in references if reference is not None]
    odd = sorted(reference for reference in given if is_odd_reference(reference, style))
    if style == "titles" and all(map(is_of_another_kb, given)):
        return
    if odd:
        examples = some_of(map(quoted, odd), 5)
        advice = _ODD_TITLES_HINT if style == "titles" else ""
        yield f"{count(len(odd), 'odd entity id')}, compared as text: {examples}.{advice}"


def span_problem(what: str, start: int, end: int, length: int) -> str:
    if start < 0:
        return f"{what} {start}-{end} starts before its text."
    if end < start:
        return f"{what} {start}-{end} ends before it starts."
    return f"{what} {start}-{end} ends past its text ({count(length, 'character')})."


def descend(labels: Sequence[Mention]) -> tuple[list[Mention], int]:
    """The labels that no root leads to, and the number of levels that the others make."""
    children: dict[str, list[Mention]] = {}
    level, depth = [], 0
    for label in labels:
        if label.parent is None:
            level.append(label)
        else:
            children.setdefault(str(label.parent), []).append(label)
    while level:
        ids = (str(label.id) for label in level if label.id is not None) if children else ()
        level, depth = [child for name in ids for child in children.pop(name, ())], depth + 1
    return [label for orphans in children.values() for label in orphans], depth


def _repeated_roots(labels: Sequence[Mention]) -> int:
    spans = [(label.start, label.end) for label in labels if label.parent is None]
    return len(spans) - len(set(spans))


def _unranked(predictions: Sequence[Mention]) -> int:
    places = [(m.start, m.end, m.confidence, m.rank) for m in predictions if m.start >= 0]
    return len(places) - len(set(places))


def _places(corpus: Corpus, counts: Iterable[int]) -> Counter[str]:
    """The articles whose count is not zero, by where they stand."""
    places = Counter[str]()
    for article, number in zip(corpus.articles, counts, strict=True):
        if number:
            places[place(article)] += number
    return places


def _counted(places: Counter[str], noun: str) -> str:
    return f"{count(places.total(), noun)} ({some_of(places)})"
