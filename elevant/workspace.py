"""The workspace: one DuckDB file, and the Python interface to it."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Self

from elevant.changes import Changes, Progress, silent
from elevant.reader import Reader
from elevant.reports import tables
from elevant.reports.selection import Selection
from elevant.result import Result
from elevant.rules.sql_files import rules_digest
from elevant.storage.connection import Parameters, Unknowns, open_for_reading, use_mode
from elevant.storage.schema import stored_rules_digest

if TYPE_CHECKING:
    from elevant.ingest.sources import Source
    from elevant.writer import Writer

DEFAULT_PATH = Path("db/elevant.duckdb")

PathLike = str | os.PathLike[str]


class Workspace:
    """Benchmarks, experiments and a knowledge base, with their scores and errors as views.

    The file is made by the first write, and is not held open between calls. Each write happens
    whole or not at all. Methods import what they need, to keep short commands fast.
    """

    def __init__(self, path: PathLike | None = None, *, progress: Progress = silent) -> None:
        self.path = Path(path or os.environ.get("ELEVANT_DB") or DEFAULT_PATH).expanduser()
        self._progress = progress

    def __repr__(self) -> str:
        return f"Workspace({str(self.path)!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        """There is nothing to close."""

    # Adding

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

    def load_kb(self, folder: PathLike) -> Changes:
        """Replace the knowledge base by a folder of TSV files, and rescore everything."""
        from elevant.kb.folder import load_folder

        with self._writing() as writer:
            load_folder(writer, Path(folder))
        return writer.changes

    def add_category(self, file: PathLike, *, replace: bool = False) -> Changes:
        """Add an error category: a SQL file that creates a view of `case_id` and `is_error`."""
        from elevant.custom.store import add_category
        from elevant.loaders import read_text

        source = read_text(Path(file))
        with self._writing() as writer:
            add_category(writer, source, str(file), replace)
        return writer.changes

    # Renaming and removing

    def rename_benchmark(self, old: str, new: str, *, title: str | None = None) -> Changes:
        from elevant.ingest.housekeeping import rename_benchmark

        with self._writing() as writer:
            rename_benchmark(writer, old, new, title)
        return writer.changes

    def rename_experiment(
        self, old: str, new: str, *, benchmark: str | None = None, title: str | None = None
    ) -> Changes:
        """Rename an experiment on one benchmark, or on all."""
        from elevant.ingest.housekeeping import rename_experiment

        with self._writing() as writer:
            rename_experiment(writer, old, new, benchmark, title)
        return writer.changes

    def remove_benchmark(self, name: str, *, with_experiments: bool = False) -> Changes:
        from elevant.ingest.housekeeping import remove_benchmark

        with self._writing() as writer:
            remove_benchmark(writer, name, with_experiments)
        return writer.changes

    def remove_experiment(self, name: str, *, benchmark: str | None = None) -> Changes:
        """Remove an experiment from one benchmark, or from all."""
        from elevant.ingest.housekeeping import remove_experiment

        with self._writing() as writer:
            remove_experiment(writer, name, benchmark)
        return writer.changes

    def remove_category(self, name: str) -> Changes:
        from elevant.custom.store import remove_category

        with self._writing(defer_rules=True) as writer:
            remove_category(writer, name)
        return writer.changes

    # Reading. `benchmark` and `experiment` are regular expressions.

    def query(
        self, sql: str, parameters: Parameters = None, *, unknowns: Unknowns = "ignored"
    ) -> Result:
        """Run one query, read-only. Bare view names mean those of the mode `unknowns`."""
        with self._reading(unknowns) as reader:
            return reader.users_query(sql, parameters)

    def results(
        self,
        by: tables.Breakdown | None = None,
        *,
        benchmark: str | None = None,
        experiment: str | None = None,
        unknowns: Unknowns = "ignored",
    ) -> Result:
        """Each experiment's score, or a breakdown of it."""
        with self._reading(unknowns) as reader:
            return tables.results(reader, Selection(benchmark, experiment), by)

    def errors(
        self,
        category: str | None = None,
        *,
        benchmark: str | None = None,
        experiment: str | None = None,
        unknowns: Unknowns = "ignored",
        limit: int | None = None,
    ) -> Result:
        """The errors in their context: all, or those of one category or group."""
        with self._reading(unknowns) as reader:
            return tables.errors(reader, Selection(benchmark, experiment), category, limit)

    def kb_info(self, entity: str | None = None) -> Result:
        """What the knowledge base holds, in all or on one entity."""
        from elevant.kb.info import kb_info

        with self._reading() as reader:
            return kb_info(reader, entity)

    def export(
        self,
        folder: PathLike,
        *,
        benchmark: str | None = None,
        experiment: str | None = None,
        unknowns: Unknowns = "ignored",
        raw: bool = False,
    ) -> list[Path]:
        """Write each category's errors and each score table as CSV.

        Text that a spreadsheet would run as a formula gets a leading ', unless `raw` is set.
        """
        from elevant.reports.csv_export import export_csv

        with self._reading(unknowns) as reader:
            return export_csv(reader, Selection(benchmark, experiment), Path(folder), raw)

    def export_results(
        self, folder: PathLike, *, benchmark: str | None = None, experiment: str | None = None
    ) -> list[Path]:
        """Write each experiment's figures as ELEVANT's `eval_results.json`."""
        from elevant.reports.eval_results import export_eval_results

        with self._reading() as reader:
            return export_eval_results(reader, Selection(benchmark, experiment), Path(folder))

    # For the layers of this package that are built on the workspace. Not public.

    def _writing(self, **options: bool) -> "AbstractContextManager[Writer]":
        from elevant.writer import writing

        return writing(self.path, self._progress, **options)

    @contextmanager
    def _reading(self, unknowns: Unknowns = "ignored") -> Iterator[Reader]:
        reader = Reader(open_for_reading(self.path))
        try:
            if stored_rules_digest(reader.connection, self.path) != rules_digest():
                reader.release()
                with self._writing():
                    """Any write brings the views and caches up to date."""
                reader = Reader(open_for_reading(self.path))
            use_mode(reader.connection, unknowns)
            yield reader
        finally:
            reader.release()
