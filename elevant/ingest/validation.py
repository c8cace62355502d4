"""What is refused, and what is warned of, in the records of a benchmark or an output."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from elevant.errors import InputError
from elevant.loaders import is_odd_id
from elevant.records import Article, Corpus, Mention
from elevant.wording import count, quoted, some_of

# Offsets are stored as 32-bit integers.
_LARGEST_OFFSET = 2**31 - 1
_OFFSETS_HINT = "Offsets count characters (code points) from 0, and the end is exclusive."


def check_not_empty(corpus: Corpus) -> None:
    if not corpus.articles:
        hint = "Check that it is the right file, and that it was written to the end."
        raise InputError(corpus.source, None, "it is empty: there is no article.", hint)


def check_spans(corpus: Corpus, article: Article, text: str | None) -> None:
    """Refuse a mention that does not lie in the text."""
    length = _LARGEST_OFFSET if text is None else len(text)
    for mention in article.mentions:
        if not 0 <= mention.start <= mention.end <= length:
            problem = _span_problem("span", mention.start, mention.end, length)
            raise InputError(corpus.source, mention.line or article.line, problem, _OFFSETS_HINT)


def check_benchmark_article(corpus: Corpus, article: Article) -> None:
    check_spans(corpus, article, article.text)
    if article.evaluation_span is not None:
        start, end = article.evaluation_span
        length = _LARGEST_OFFSET if article.text is None else len(article.text)
        if not 0 <= start <= end <= length:
            problem = _span_problem("the evaluation span", start, end, length)
            raise InputError(corpus.source, article.line, problem, _OFFSETS_HINT)
    for start, end, _ in article.hyperlinks:
        if not 0 <= start <= end <= _LARGEST_OFFSET:
            problem = _span_problem("the hyperlink", start, end, _LARGEST_OFFSET)
            raise InputError(corpus.source, article.line, problem, _OFFSETS_HINT)
    parents = {str(label.parent) for label in article.mentions if label.parent is not None}
    ids = Counter(str(label.id) for label in article.mentions) if parents else {}
    if ambiguous := sorted(parent for parent in parents if ids.get(parent, 0) > 1):
        problem = f"several labels have the id {ambiguous[0]}, which is named as a parent."
        hint = "Give each label of an article an id of its own."
        raise InputError(corpus.source, article.line, problem, hint)


def benchmark_warnings(corpus: Corpus) -> Iterator[str]:
    yield from _mention_warnings(corpus, "label")
    if orphans := _places(corpus, (_orphans(article.mentions) for article in corpus.articles)):
        yield f"{_counted(orphans, 'label')} with a missing parent, never counted."
    repeats = (_repeated_roots(article.mentions) for article in corpus.articles)
    if repeated := _places(corpus, repeats):
        yield f"{_counted(repeated, 'label')} on the span of an earlier one; each is counted."
    texts = [(a.text, a.evaluation_span) for a in corpus.articles if a.text is not None]
    if repeated_texts := len(texts) - len(set(texts)):
        yield f"{count(repeated_texts, 'repeated text')}; each copy is scored."
    if not any(article.mentions for article in corpus.articles):
        yield "it has no label at all."


def output_warnings(corpus: Corpus) -> Iterator[str]:
    yield from _mention_warnings(corpus, "prediction")
    repeats = (
        len(article.mentions) - len({(m.start, m.end) for m in article.mentions})
        for article in corpus.articles
    )
    if repeated := _places(corpus, repeats):
        yield f"{_counted(repeated, 'prediction')} on a repeated span; the later one is used."
    if not any(article.mentions for article in corpus.articles):
        yield "it has no prediction at all."


def _mention_warnings(corpus: Corpus, noun: str) -> Iterator[str]:
    yield from corpus.warnings
    empties = (sum(m.start == m.end for m in article.mentions) for article in corpus.articles)
    if empty := _places(corpus, empties):
        yield f"{_counted(empty, noun)} with an empty span."
    if corpus.reference_style == "ids":
        references = {m.reference for article in corpus.articles for m in article.mentions}
        if odd := sorted(r for r in references if r is not None and is_odd_id(r)):
            examples = some_of(map(quoted, odd), 5)
            yield f"{count(len(odd), 'odd entity id')}, compared as text: {examples}."


def _span_problem(what: str, start: int, end: int, length: int) -> str:
    if start < 0:
        return f"{what} {start}-{end} starts before its text."
    if end < start:
        return f"{what} {start}-{end} ends before it starts."
    return f"{what} {start}-{end} ends past its text ({count(length, 'character')})."


def _orphans(labels: Sequence[Mention]) -> int:
    """Count the labels that no root leads to: their parent is missing, or they form a cycle."""
    children: dict[str, list[Mention]] = {}
    reached = []
    for label in labels:
        if label.parent is None:
            reached.append(label)
        else:
            children.setdefault(str(label.parent), []).append(label)
    while children and reached:
        reached += children.pop(str(reached.pop().id), [])
    return sum(map(len, children.values()))


def _repeated_roots(labels: Sequence[Mention]) -> int:
    spans = [(label.start, label.end) for label in labels if label.parent is None]
    return len(spans) - len(set(spans))


def _places(corpus: Corpus, counts: Iterable[int]) -> dict[str, int]:
    """The articles whose count is not zero, by where they stand."""
    return {
        f"article {position}" if article.line is None else f"line {article.line}": number
        for position, (article, number) in enumerate(zip(corpus.articles, counts, strict=True), 1)
        if number
    }


def _counted(places: dict[str, int], noun: str) -> str:
    return f"{count(sum(places.values()), noun)} ({some_of(places)})"
