"""What programs hold in place of files: records, tuples, dicts, data frames and spaCy's Docs."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import msgspec

from elevant.core.errors import InputError
from elevant.core.records import Article, Corpus, Mention, Reading
from elevant.core.wording import quoted

from .corpora import read_corpus
from .docbin import read_docs
from .field_names import find_columns, names_a_place, names_an_entity
from .file_bytes import MemoryFile
from .plain_values import (
    RECORDS,
    SHAPES,
    are_entities,
    check_is_no_padding,
    plain_value,
    read_nested,
    set_entity,
)
from .references import as_reference

if TYPE_CHECKING:
    from elevant.core.documents import CorefCorpus

_NUMBER = re.compile(r"-?[0-9]{1,40}(\.0)?")
_LISTS = ("labels", "predictions", "mentions", "entities")


def listed(source: Any) -> list[Any] | Mapping[Any, Any]:
    """Its items, which can then be read more than once. Those of a table are its rows."""
    if isinstance(source, Article) or _is_doc(source):
        return [source]
    if isinstance(source, Mapping):
        if names_a_place(list(map(str, source))) and _are_columns(columns := plain_value(source)):
            return [
                dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)
            ]
        return source
    if hasattr(source, "iloc") and hasattr(source, "columns"):
        named = [name for name in source.index.names if name not in (None, *source.columns)]
        return list((source.reset_index(named) if named else source).to_dict("records"))
    if names := getattr(getattr(source, "dtype", None), "names", None):
        return [dict(zip(names, row, strict=True)) for row in source.tolist()]
    for method in ("to_dicts", "to_pylist", "tolist"):  # Polars, Arrow, and NumPy or PyTorch.
        if hasattr(source, method):
            source = getattr(source, method)()
    if isinstance(source, bytes) or not isinstance(source, Iterable):
        problem = f"a value of type {type(source).__name__} is no path and no list."
        raise InputError(RECORDS, None, problem, SHAPES)
    items = list(source)
    if isinstance(source, set | frozenset) and are_entities(items):
        problem = "a set of entities has no order, so they cannot be paired with their mentions."
        raise InputError(RECORDS, None, problem, "Give a list, with an entity for each mention.")
    if items and _names_columns(names := getattr(items[0], "_fields", ())):
        return [row._asdict() if hasattr(row, "_asdict") else row for row in items]
    return items


def _names_columns(names: Sequence[str]) -> bool:
    """Whether a named tuple says what its values are. `itertuples` puts a row's number first."""
    has_article = "article" in find_columns(names) or "Index" in names
    return has_article and names_a_place(names) and names_an_entity(names)


def read_in_memory(
    source: Any, reading: Reading, input_format: str | None = None
) -> "Corpus | CorefCorpus":
    items = listed(source)
    corpus: Corpus | CorefCorpus
    if isinstance(items, list) and items and all(map(_is_doc, items)):
        return read_docs(items, RECORDS, reading)
    if isinstance(items, list) and _are_articles(items):
        _check_has_no_fields(reading)
        numbered: list[bool] = []
        corpus = Corpus(RECORDS, [_article(one, n, numbered) for n, one in enumerate(items, 1)])
        return with_whole_ids(corpus, reading) if any(numbered) else corpus
    if (lines := _lines(values := plain_value(items))) is None:
        _check_has_no_fields(reading)
        corpus = read_nested(values, reading)
    else:
        corpus = _read_lines(lines, reading, input_format)
    return with_whole_ids(corpus, reading) if isinstance(corpus, Corpus) else corpus


def with_whole_ids(corpus: Corpus, reading: Reading) -> Corpus:
    """Labels that are all numbers are ids, and no titles. An output follows its labels."""
    if reading.role == "labels" and corpus.reference_style == "titles":
        given = {m.reference for article in corpus.articles for m in article.mentions} - {None}
        if given and all(_NUMBER.fullmatch(str(reference)) for reference in given):
            corpus.reference_style = "joined"
            check_is_no_padding(min(int(str(r).removesuffix(".0")) for r in given), None)
    return corpus


def _is_doc(item: Any) -> bool:
    return hasattr(item, "ents") and hasattr(item, "spans")


def _are_columns(columns: dict[str, Any]) -> bool:
    lengths = {len(one) if isinstance(one, list) else None for one in columns.values()}
    return len(lengths) == 1 and None not in lengths


def _check_has_no_fields(reading: Reading) -> None:
    if reading.field is not None or reading.select is not None:
        hint = "Leave out `field` and `select`."
        raise InputError(RECORDS, None, "only a file or a table has fields to pick.", hint)


def _are_articles(items: list[Any]) -> bool:
    """Whether they are `Article`s or dicts of their fields, and no lines of some format."""
    if any(isinstance(item, Article) for item in items):
        return True
    if not items or not all(isinstance(item, Mapping) for item in items):
        return False
    lists = [item["mentions"] for item in items if isinstance(item.get("mentions"), Sequence)]
    if (first := next((mention for one in lists for mention in one), None)) is None:
        fields = {*Article.__struct_fields__} - {"labels"}
        return len(lists) == len(items) or all(item.keys() <= fields for item in items)
    if isinstance(first, Mapping):
        return "reference" in first or first.keys() <= {*Mention.__struct_fields__}
    return isinstance(first, Mention)


def _article(record: Any, number: int, numbered: list[bool]) -> Article:
    """Check the types, which a constructor does not, and refuse keys that would be dropped."""
    fields = plain_value(record, number)
    mentions = fields.get("mentions") if isinstance(fields, dict) else None
    for mention in mentions if isinstance(mentions, list) else ():
        if not isinstance(mention, dict):
            continue
        if type(reference := mention.get("reference")) in (int, list):
            numbered.append(type(reference) is int)
            mention["reference"] = as_reference(reference)
        if candidates := mention.get("candidates"):
            scores = mention.get("candidate_scores")
            set_entity(scored := Mention(0, 0), candidates, "predictions", number, scores)
            mention |= {
                "candidates": scored.candidates,
                "candidate_scores": scored.candidate_scores,
            }
    try:
        article = msgspec.convert(fields, Article)
    except msgspec.ValidationError as error:
        hint = 'Give objects such as Article("Paris", [Mention(0, 5, "Q90")]), or their dicts.'
        raise InputError(RECORDS, number, f"{error}.", hint) from error
    article.line = article.line or number
    return article


def _lines(values: Any) -> list[dict[str, Any]] | None:
    """As the lines of a JSON file. None if there is nothing but nested lists."""
    if isinstance(values, dict):
        parts = list(values.values())
        if not all(
            isinstance(p, list) and all(isinstance(x, list | dict) for x in p) for p in parts
        ):
            return [values]
        if values.keys() & {*_LISTS, "clusters"}:
            return [values]
        wrapped = [{"id": name, "entities": part} for name, part in values.items()]
    elif values and all(isinstance(value, dict) for value in values):
        return list(values)
    else:
        parts, wrapped = values, [{"entities": part} for part in values]
    has_dicts = any(isinstance(p, list) and p and isinstance(p[0], dict) for p in parts)
    return wrapped if has_dicts else None


def _named(line: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """The formats know a mention as three values only if the third is a text."""
    for key, value in line.items():
        is_listed = key in _LISTS and isinstance(value, list)
        if is_listed and all(isinstance(row, list) and len(row) == 3 for row in value):
            value = [dict(zip(("start", "end", "entity"), row, strict=True)) for row in value]
        yield key, value


def _read_lines(
    lines: list[dict[str, Any]], reading: Reading, input_format: str | None
) -> "Corpus | CorefCorpus":
    file = MemoryFile(RECORDS)
    file.content = msgspec.json.Encoder().encode_lines(dict(_named(line)) for line in lines)
    try:
        corpus = read_corpus(file, reading, input_format)
    except InputError as error:
        if "--select" not in error.hint and "--input-format" not in error.hint:
            raise
        if not any(value for line in lines for key, value in line.items() if key in _LISTS) and (
            any(key in _LISTS for key in lines[0]) and input_format is None
        ):
            return _read_lines(lines, reading, "json")
        keys = ", ".join(map(quoted, list(lines[0])[:12]))
        is_unknown = "--input-format" in error.hint
        problem = f"its keys ({keys}) name no mentions." if is_unknown else error.args[2]
        raise InputError(RECORDS, error.line, problem, SHAPES) from None
    corpus.file = file
    return corpus
