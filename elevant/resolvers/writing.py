"""The files that resolvers write."""

from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from elevant import loaders
from elevant.coref.records import Document
from elevant.reports.files import export_folder


def write_responses(
    responses: list[Document],
    conll: str | PathLike[str] | None,
    antecedents: str | PathLike[str] | None,
) -> None:
    if conll is not None:
        write_whole(Path(conll), "".join(loaders.write_conll2012(responses)))
    if antecedents is not None:
        write_whole(Path(antecedents), "".join(loaders.write_antecedents(responses)))


def write_whole(path: Path, text: str) -> None:
    """A failure leaves the file as it was."""
    with export_folder(path.parent):
        if path.exists() and not path.is_file():  # Such as /dev/stdout.
            path.write_bytes(text.encode())
            return
        target = path.resolve()
        with TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, target.name)
            draft.write_bytes(text.encode())
            draft.replace(target)
