"""Resolving texts that belong to no benchmark."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from elevant.attributes.parsing import parse, tokenize
from elevant.changes import Progress
from elevant.coref.records import Document, Span

COLUMNS = ("article_id", "cluster", "start_char", "end_char", "text", "antecedent", "rules")


def parsed_texts(texts: Sequence[str], spacy_model: str, progress: Progress) -> list[Document]:
    documents = tokenize(texts, spacy_model)
    parsed = iter(parse([d for d in documents if d.words], spacy_model, progress))
    return [
        replace(next(parsed) if document.words else document, name=f"({number}); part 000")
        for number, document in enumerate(documents)
    ]


def mention_rows(documents: Sequence[Document]) -> Iterator[dict[str, Any]]:
    """A row for each mention, cluster by cluster."""
    for number, document in enumerate(documents):
        links = {link.anaphor: link for link in document.links or ()}
        for place, cluster in enumerate(document.clusters):
            for mention in cluster.mentions:
                span = mention.start, mention.end
                link = links.get(span)
                antecedent = _characters(document, link.antecedent)[2] if link else None
                rules = list(link.rules) if link else []
                values = (number, place, *_characters(document, span), antecedent, rules)
                yield dict(zip(COLUMNS, values, strict=True))


def _characters(document: Document, span: Span) -> tuple[int, int, str]:
    assert document.offsets is not None and document.text is not None
    start, end = document.offsets[span[0]][0], document.offsets[span[1] - 1][1]
    return start, end, document.text[start:end]
