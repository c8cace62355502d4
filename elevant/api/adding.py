"""Adding benchmarks and outputs."""

from pathlib import Path
from typing import TYPE_CHECKING

from elevant.api.base import PathLike, WorkspaceFile
from elevant.changes import Changes

if TYPE_CHECKING:
    from elevant.ingest.sources import Source


class Adding(WorkspaceFile):
    def evaluate(self, *paths: PathLike, replace: bool = False) -> Changes:
        """Load and score ELEVANT's benchmark and output files, or folders of them."""
        from elevant.ingest.collection import find_files, store_collection

        collection = find_files(map(Path, paths))
        with self._writing(expect_texts=True) as writer:
            store_collection(writer, collection, replace)
        return writer.changes

    def add_benchmark(
        self,
        name: str,
        source: "Source",
        *,
        title: str | None = None,
        description: str | None = None,
        labels_unknowns: bool = True,
        replace: bool = False,
    ) -> Changes:
        """Add a benchmark from a file or from `Article` records.

        `labels_unknowns=False` declares that it leaves unknown entities unlabelled.
        """
        from elevant.ingest.benchmarks import store_benchmark
        from elevant.ingest.sources import read_source
        from elevant.records import Metadata

        corpus = read_source(source, "labels")
        metadata = Metadata(title=title, description=description)
        with self._writing(expect_texts=True) as writer:
            store_benchmark(
                writer, name, corpus, metadata, labels_unknowns=labels_unknowns, replace=replace
            )
        return writer.changes

    def add_experiment(
        self,
        name: str,
        source: "Source",
        *,
        benchmark: str,
        title: str | None = None,
        description: str | None = None,
        linker: str | None = None,
        replace: bool = False,
    ) -> Changes:
        """Add and score a system's output, from a file or from `Article` records."""
        from elevant.ingest.experiments import ExperimentStore
        from elevant.ingest.sources import read_source
        from elevant.records import Metadata

        corpus = read_source(source, "predictions")
        metadata = Metadata(title=title, description=description, linker=linker)
        with self._writing() as writer:
            ExperimentStore(writer, benchmark).add(name, corpus, metadata, replace=replace)
        return writer.changes
