"""The formats that can be written."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from elevant.core.records import Article, Corpus, Mention, ReferenceStyle, Role

from .elevant_jsonl import write_elevant_jsonl
from .nif_writer import write_nif
from .references import restyled
from .simple_jsonl import write_simple_jsonl


def _articles(corpus: Corpus, style: ReferenceStyle) -> Iterator[Article]:
    """With references that mean the same in a format of that style. Another KB's ids stay."""
    given = corpus.reference_style
    if given in (style, "verbatim"):
        yield from corpus.articles
        return
    style = "verbatim" if given == "joined" else style

    def respelt(mentions: Sequence[Mention]) -> list[Mention]:
        return [
            replace(
                mention,
                reference=None if (r := mention.reference) is None else restyled(r, given, style),
                candidates=[restyled(candidate, given, style) for candidate in mention.candidates],
            )
            for mention in mentions
        ]

    for article in corpus.articles:
        labels = article.labels and respelt(article.labels)
        yield replace(article, mentions=respelt(article.mentions), labels=labels)


WRITERS: dict[str, Callable[[Corpus, Role], Iterator[str]]] = {
    "nif": lambda corpus, _: write_nif(corpus.articles, style=corpus.reference_style),
    "simple-jsonl": lambda corpus, role: write_simple_jsonl(_articles(corpus, "titles"), role),
    "elevant-jsonl": lambda corpus, role: write_elevant_jsonl(_articles(corpus, "ids"), role),
}
