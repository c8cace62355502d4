"""The errors that experiments share, and those that set them apart."""

from collections.abc import Sequence
from typing import Literal

from elevant.analysis.conventions import check_choice
from elevant.analysis.queries import composed, limited, lined_up
from elevant.analysis.report import Report
from elevant.analysis.runs import common_benchmark
from elevant.errors import QueryError
from elevant.reader import Reader
from elevant.reports import tables
from elevant.storage.connection import literal
from elevant.wording import quoted, suggestion

Show = Literal["fixed", "broken", "shared", "common", "unique"]

_OTHER = "other_experiment, other_entity, other_name, other_status"


def changes(reader: Reader, benchmark: str, a: str, b: str) -> Report:
    """For each category, the errors that B fixed, broke, and shares with A."""
    return _ask(reader, benchmark, [a, b], "FROM change_counts")


def overlap(reader: Reader, benchmark: str, experiments: Sequence[str]) -> Report:
    return _ask(reader, benchmark, experiments, "FROM linking_overlap")


def listed(
    reader: Reader,
    benchmark: str,
    experiments: Sequence[str],
    show: Show,
    category: str | None = None,
    experiment: str | None = None,
    limit: int | None = None,
) -> Report:
    """The errors in context. `experiment` picks whose errors are shown."""
    check_choice("show", show, Show)
    if show in ("fixed", "broken") and len(experiments) != 2:
        hint = "Name two, the old one first. For more, show the common or the unique errors."
        raise QueryError(f"Errors are {show} between two experiments.", hint)
    conditions = ["is_shared" if show == "common" and experiment is None else f"is_{show}"]
    if experiment is not None:
        if experiment not in experiments:
            problem = f"{quoted(experiment)} is not among the experiments that are compared."
            raise QueryError(problem, suggestion(experiment, experiments))
        conditions.append(f"experiment = {literal(experiment)}")
    if category is not None:
        source = tables.category_filter(reader, category)
        conditions.append(f"case_id IN (SELECT case_id {source})")
    return _ask(
        reader,
        benchmark,
        experiments,
        f"SELECT {tables.ERROR_COLUMNS}, {_OTHER} FROM linking_changes "
        f"WHERE {' AND '.join(conditions)} ORDER BY place, {tables.ERROR_ORDER}{limited(limit)}",
    )


def _ask(reader: Reader, benchmark: str, experiments: Sequence[str], query: str) -> Report:
    if len(experiments) < 2:
        raise QueryError("A comparison takes at least two experiments.", "Name another.")
    common_benchmark(reader, benchmark, experiments)
    chosen = lined_up(benchmark, experiments)
    return Report.of(reader, composed(query, chosen=chosen, chosen_errors="FROM linking_errors"))
