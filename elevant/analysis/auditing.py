"""Where the linkers agree that the benchmark is wrong."""

from typing import Literal

from elevant.analysis.conventions import check_choice
from elevant.analysis.queries import composed, limited, selected
from elevant.analysis.report import Report
from elevant.errors import WorkspaceError
from elevant.ingest.names import benchmark_key
from elevant.reader import Reader
from elevant.reports.selection import Selection
from elevant.storage.connection import literal
from elevant.wording import count, some_of

Kind = Literal["relabel", "add"]


def audit(
    reader: Reader,
    benchmark: str,
    kind: Kind | None = None,
    limit: int | None = None,
    experiment: str | None = None,
) -> Report:
    """`experiment` is a regular expression for those that have a say."""
    benchmark_key(reader.connection, benchmark)
    if kind is not None:
        check_choice("kind", kind, Kind)
    chosen = selected(reader, Selection(experiment=experiment))
    chosen += f" AND benchmark = {literal(benchmark)}"
    voters = composed("SELECT DISTINCT linker FROM voters ORDER BY lower(linker)", chosen=chosen)
    linkers = [name for (name,) in reader.query(voters).rows]
    if len(linkers) < 2:
        raise WorkspaceError(
            f"An audit needs at least two linkers, and {benchmark} has {len(linkers)}"
            + (f": {linkers[0]}." if linkers else "."),
            "Add the outputs of more. Runs of one linker count once, and oracles not at all.",
        )
    only = "" if kind is None else f" WHERE kind = '{kind}'"
    report = Report.of(
        reader, composed(f"FROM ranked_suspects{only}{limited(limit)}", chosen=chosen)
    )
    report.notes.append(f"{count(len(linkers), 'linker')} had a say: {some_of(linkers, 12)}.")
    return report
