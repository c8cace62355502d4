"""Files that are not stored, fetching published ones, and writing stored ones back out."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Unpack

from elevant.api.base import WorkspaceFile
from elevant.changes import Changes
from elevant.reader import Reader
from elevant.result import Result
from elevant.storage.connection import Unknowns

if TYPE_CHECKING:
    from elevant.ingest.options import OutputOptions, SourceOptions
    from elevant.ingest.sources import Source


class Exchanging(WorkspaceFile):
    def score(
        self,
        gold: "Source",
        predicted: "Source",
        *,
        unknowns: Unknowns = "ignored",
        labels_unknowns: bool = True,
        gold_options: "SourceOptions | None" = None,
        **options: Unpack["OutputOptions"],
    ) -> Result:
        """Score two files, or records, with this workspace's KB if it has one. Nothing is stored.

        The `options` are those of `add_experiment`. `texts`, `split`, `lenient`, `custom_kb` and
        `types` hold for both sides, and `gold_options` has any for the gold side alone.
        Warnings go to Python's `warnings`.
        """
        from elevant.reports.selection import Selection

        trying = self._trying(gold, predicted, unknowns, labels_unknowns, gold_options, options)
        with trying as (reader, changes):
            chosen = Selection(runs=changes.experiments).condition(reader)
            caveats = reader.query(f"SELECT 'it ' || caveat FROM caveats WHERE {chosen}").rows
            for warning in (*changes.warnings, *(caveat for (caveat,) in caveats)):
                warnings.warn(warning, stacklevel=2)
            view = "coref_scores" if changes.coreference else "scores"
            return reader.query(f"FROM {view} WHERE {chosen}")

    @contextmanager
    def _trying(
        self,
        gold: "Source",
        predicted: "Source",
        unknowns: Unknowns,
        labels_unknowns: bool,
        gold_options: "SourceOptions | None",
        options: "OutputOptions",
    ) -> Iterator[tuple[Reader, Changes]]:
        from elevant.ingest.options import options_of_both_sides
        from elevant.ingest.reference_counts import reference_notes
        from elevant.ingest.trial import trial

        of_gold, of_output = options_of_both_sides(gold_options or {}, options, labels_unknowns)
        sides = (gold, of_gold), (predicted, of_output)
        with (
            trial(self.path, *sides, self._progress) as (path, changes),
            WorkspaceFile(path)._reading(unknowns) as reader,
        ):
            changes.notes += reference_notes(
                reader.connection, changes.benchmarks, changes.experiments
            )
            yield reader, changes
