"""The files that resolvers write."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from elevant import loaders
from elevant.coref.records import Document
from elevant.errors import ElevantError
from elevant.reports.files import export_folder


def check_targets(
    targets: Iterable[str | PathLike[str] | None], in_use: Iterable[str | PathLike[str] | None]
) -> None:
    """Before the work is done: no file that the command reads or writes is written over."""
    taken = {Path(path).resolve() for path in in_use if path is not None}
    for path in (Path(target) for target in targets if target is not None):
        if path.is_dir():
            raise ElevantError(f"{path} is a folder.", "Name a file.")
        if path.resolve() in taken:
            problem = f"Cannot write {path}: this command has another use for that file."
            raise ElevantError(problem, "Name another file.")
        if path.is_file() or not path.exists():
            taken.add(path.resolve())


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
