"""spaCy's DocBin: its documents' entities, with their `kb_id_`."""

import zlib
from pathlib import Path

from elevant.errors import InputError
from elevant.limits import LARGEST_FILE
from elevant.records import Article, Corpus, Loader, Mention, Reading

from .text_files import read_bytes, too_large


def _read(path: Path, reading: Reading) -> Corpus:
    from spacy.tokens import DocBin
    from spacy.vocab import Vocab

    packed, articles = read_bytes(path), []
    try:
        _check_size(path, packed)
        for doc in DocBin().from_bytes(packed).get_docs(Vocab()):
            linked = [span for group in doc.spans.values() for span in group if span.kb_id_]
            is_in_groups = linked and not any(span.kb_id_ for span in doc.ents)
            mentions = [
                Mention(
                    span.start_char, span.end_char, span.kb_id_ or None, tag=span.label_ or None
                )
                for span in (linked if is_in_groups else doc.ents)
            ]
            articles.append(Article(doc.text, mentions))
    except (zlib.error, ValueError, KeyError, TypeError, IndexError, AssertionError) as error:
        problem = "this is no DocBin of spaCy, or it is cut short."
        raise InputError(path, None, problem, "Write it with DocBin.to_disk.") from error
    return Corpus(str(path), articles)


def _check_size(path: Path, packed: bytes) -> None:
    unpacker, size = zlib.decompressobj(), 0
    for start in range(0, len(packed), 2**12):
        size += len(unpacker.decompress(packed[start : start + 2**12]))
        if size > LARGEST_FILE:
            raise too_large(path, is_packed=True)


# zlib's header is an x and a byte that is no UTF-8.
LOADER = Loader("docbin", lambda head: head.startswith("x\ufffd"), _read)
