"""Counts words with spaCy. It imports nothing of ours, so that it starts fast as a script."""

import json
import os
import sys
from collections import Counter
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any


@cache
def _tokenizer() -> Callable[[str], Any]:
    import spacy

    return spacy.blank("en").tokenizer


def count_words(request: Path) -> None:
    """Replace a file's JSON list of texts by a JSON object of their words and counts."""
    counts = Counter(
        token.text
        for text in json.loads(request.read_bytes())
        for token in _tokenizer()(text)
        if not (token.is_punct or token.is_space)
    )
    request.write_text(json.dumps(counts), encoding="ascii")


if __name__ == "__main__":
    _tokenizer()
    for line in sys.stdin:
        count_words(Path(json.loads(line)))
    # All is written, and tearing spaCy down would keep the parent waiting.
    os._exit(0)
