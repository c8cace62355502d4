"""A stored key or response as a file."""

from collections.abc import Iterator
from pathlib import Path
from typing import get_args

from elevant.core.changes import Changes
from elevant.core.choices import CorefFormat
from elevant.core.documents import Document, stand_in_name
from elevant.core.errors import ElevantError
from elevant.core.files import write_file
from elevant.core.wording import count, quoted, suggestion
from elevant.ingest.coref.heads import with_heads
from elevant.loaders import write_antecedents, write_conll2012, write_conllu, write_jsonlines

_ENDINGS = {
    **dict.fromkeys((".jsonlines", ".jsonl", ".json"), "coref-jsonlines"),
    ".conllu": "corefud",
    ".antecedents": "antecedents",
}


def write_documents(
    documents: list[Document],
    key: list[Document],
    path: Path,
    output_format: str | None,
    *,
    replace: bool,
    lenient: bool,
) -> Changes:
    writes = write_conll2012, write_jsonlines, write_antecedents, write_conllu
    writers = dict(zip(get_args(CorefFormat), writes, strict=True))
    ending = Path(path.name.lower().removesuffix(".gz")).suffix
    form = output_format or _ENDINGS.get(ending, "conll-2012")
    if form not in writers:
        problem = f"There is no output format {quoted(form)}."
        raise ElevantError(problem, suggestion(form, writers))
    if form == "antecedents" and all(document.links is None for document in documents):
        hint = "Name an experiment that was added with --antecedents, or made by a resolver."
        raise ElevantError("There are no links to write.", hint)
    if form == "corefud":
        named = {known.name or stand_in_name(n): known for n, known in enumerate(key)}
        documents = [with_heads(d, named.get(d.name or "", d)) for d in documents]
    losses = list(_losses(documents, form))
    if losses and not lenient:
        loss, cure = losses[0]
        raise ElevantError(f"Nothing is written, since {loss}.", cure)
    write_file(path, writers[form](documents), replace=replace)
    notes = [f"wrote {count(len(documents), 'document')} to {path}, as {form}."]
    if form == "corefud" and not all(document.sentence_ids for document in documents):
        notes.append(
            "the key's sentences have no stored ids, so write the key too for the official scorer."
        )
    return Changes(notes=notes, warnings=[f"{loss}." for loss, _ in losses])


def _losses(documents: list[Document], form: str) -> Iterator[tuple[str, str]]:
    """What the format cannot hold, and the cure."""
    if form == "antecedents":
        return
    if absent := sum(m.end > len(d.words) for d in documents for m in d.mentions):
        yield (
            f"no format can hold {count(absent, 'false mention')} that the text lacks",
            "To leave those out, which raises the precision, add --lenient.",
        )
    odd = sum(bool(m.words or m.empty_nodes) for d in documents for m in d.mentions)
    if odd and form != "corefud":
        yield (
            f"{form} cannot hold the gaps and empty nodes of {count(odd, 'mention')}",
            "Write a .conllu file. To fill the gaps and leave out the zeros, add --lenient.",
        )
