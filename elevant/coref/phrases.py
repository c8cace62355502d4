"""Constituency trees, built from a document's parse bits."""

from msgspec import Struct

from elevant.coref.records import Document


class Phrase(Struct):
    label: str
    start: int
    end: int
    #: Phrases, and the numbers of the words right under it.
    children: list["Phrase | int"]


def phrase_trees(document: Document) -> list[Phrase]:
    """The top phrases in order, as a rule one a sentence. Empty if the document has no trees."""
    root = Phrase("", 0, len(document.words), [])
    path = [root]
    for word, bit in enumerate(document.parse_bits or ()):
        opened, _, closed = bit.partition("*")
        for label in opened.split("(")[1:]:
            phrase = Phrase(label, word, word, [])
            path[-1].children.append(phrase)
            path.append(phrase)
        path[-1].children.append(word)
        for _ in range(closed.count(")")):
            path.pop().end = word + 1
    return [child for child in root.children if isinstance(child, Phrase)]
