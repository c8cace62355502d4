"""The bundled sample. Its articles are model-labelled, and its outputs and KB are constructed."""

from importlib.resources import as_file, files
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from elevant.workspace import Workspace

BENCHMARK = "sample"
#: The source that the sample's KB gives in its about.tsv.
KB_SOURCE = "elevant's bundled sample"


def load_sample(workspace: "Workspace") -> "Workspace":
    """Load the sample, and return where it is: beside a workspace that holds the user's data."""
    if _holds_other_data(workspace):
        beside = workspace.path.with_name(f"{workspace.path.stem}-demo.duckdb")
        return load_sample(type(workspace)(beside, progress=workspace._progress))
    from elevant.ingest.collection import find_files, store_collection
    from elevant.kb.folder import load_folder

    with (
        as_file(files(__name__)) as folder,
        workspace._writing(expect_texts=True) as writer,
    ):
        load_folder(writer, folder / "kb")
        store_collection(writer, find_files([folder]), replace=True)
    return workspace


def _holds_other_data(workspace: "Workspace") -> bool:
    """The sample's KB marks a workspace as the demo's. Adding a benchmark takes it out."""
    if not workspace.path.exists():
        return False
    [(source, benchmarks)] = workspace.query(
        "SELECT (SELECT value FROM knowledge.about WHERE key = 'source'), count(*) FROM benchmarks"
    ).rows
    return source != KB_SOURCE and (source is not None or benchmarks > 0)
