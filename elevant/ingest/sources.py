"""A caller's source, a path or records, as a corpus."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec

from elevant.errors import InputError
from elevant.loaders import read_elevant_jsonl
from elevant.records import Article, Corpus, Role

Source = str | PathLike[str] | Iterable[Article | Mapping[str, Any]]

_RECORDS = "records"


def read_source(source: Source, role: Role) -> Corpus:
    if isinstance(source, str | PathLike):
        return read_elevant_jsonl(Path(source), role)
    articles = [_checked(record, number) for number, record in enumerate(source, start=1)]
    return Corpus(_RECORDS, articles)


def _checked(record: Article | Mapping[str, Any], number: int) -> Article:
    """Check the types, which a constructor does not, and refuse keys that would be dropped."""
    hint = "Give elevant.Article objects, or dicts with the same fields."
    try:
        article = msgspec.json.decode(msgspec.json.encode(record, enc_hook=_plain), type=Article)
    except (msgspec.ValidationError, TypeError, UnicodeEncodeError) as error:
        raise InputError(_RECORDS, number, f"{error}.", hint) from error
    article.line = article.line or number
    return article


def _plain(value: Any) -> Any:
    """Offsets and confidences often come as NumPy's or PyTorch's scalars."""
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"a record cannot hold a value of type {type(value).__name__}")
