"""Queries, results and exports. `benchmark` and `experiment` are regular expressions here."""

from pathlib import Path

from elevant.api.base import PathLike, WorkspaceFile
from elevant.reports import tables
from elevant.reports.selection import Selection
from elevant.result import Result
from elevant.storage.connection import Parameters, Unknowns


class Reporting(WorkspaceFile):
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
