"""The short names of benchmarks and experiments, and finding what they name."""

from pathlib import Path

from elevant.core.errors import ElevantError, WorkspaceError
from elevant.core.files import uncompressed_name
from elevant.core.wording import quoted, suggestion
from elevant.store.connection import Connection, column, scalar

#: How the names of ELEVANT's benchmark and output files end.
BENCHMARK = ".benchmark.jsonl"
OUTPUT = ".linked_articles.jsonl"

_FORBIDDEN = set('/\\:*?"<>|')
_LONGEST = 100


def check_name(name: str, kind: str) -> None:
    """Names become parts of file names in exports, so they must be safe as such."""
    if not (0 < len(name.encode(errors="replace")) <= _LONGEST and name.isprintable()) or (
        name != name.strip() or _FORBIDDEN & set(name) or name.startswith(".")
    ):
        raise ElevantError(
            f"{quoted(name)} cannot be the name of {kind}.",
            f"Use up to {_LONGEST} letters, digits, dashes and underscores, such as my-run_2.",
        )


def name_from(source: str) -> str:
    """A name for what a file holds: the file's, without its endings."""
    name = Path(uncompressed_name(Path(source).absolute().name)).stem
    name = name.removesuffix(".benchmark").removesuffix(".linked_articles")
    safe = "".join(c if c.isprintable() and c not in _FORBIDDEN else "_" for c in name)
    return safe.encode()[:_LONGEST].decode(errors="ignore").strip(" .") or "unnamed"


def benchmark_key(connection: Connection, benchmark: str) -> int:
    key: int | None = scalar(
        connection, "SELECT benchmark_key FROM facts.benchmarks WHERE benchmark = ?", [benchmark]
    )
    if key is None:
        known = column(connection, "SELECT benchmark FROM facts.benchmarks")
        problem = f"There is no benchmark {quoted(benchmark)}."
        hint = suggestion(benchmark, known) if known else "Add it with `elevant add-benchmark`."
        raise WorkspaceError(problem, hint)
    return key


def experiment_keys(
    connection: Connection, experiment: str, benchmark: str | None
) -> dict[str, int]:
    """The experiment's key on each benchmark, or on the one that is named."""
    if benchmark is not None:
        benchmark_key(connection, benchmark)
    runs = connection.execute(
        "SELECT experiment, benchmark, experiment_key FROM derived.all_runs "
        "WHERE benchmark = coalesce(?, benchmark) ORDER BY ALL",
        [benchmark],
    ).fetchall()
    if keys := {on: key for name, on, key in runs if name == experiment}:
        return keys
    where = "" if benchmark is None else f" on {benchmark}"
    hint = suggestion(experiment, (name for name, *_ in runs))
    raise WorkspaceError(f"There is no experiment {quoted(experiment)}{where}.", hint)
