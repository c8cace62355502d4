"""A gold and an output in a temporary workspace, to be scored without being stored."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from elevant.core.changes import Changes, Progress
from elevant.core.errors import ElevantError, InputError, QueryError
from elevant.core.records import Corpus, Metadata
from elevant.core.wording import suggestion
from elevant.ingest.benchmarks import store_benchmark
from elevant.ingest.experiments import ExperimentStore
from elevant.ingest.options import (
    DEFAULTS,
    Options,
    OutputOptions,
    SourceOptions,
    options_of_both_sides,
)
from elevant.ingest.sides import (
    GoldShape,
    doubts_about_sides,
    extended_gold,
    read_gold,
    read_output,
)
from elevant.ingest.sources import Source
from elevant.ingest.upkeep import remove_benchmark, remove_experiment
from elevant.kb.sample_kb import has_real_kb
from elevant.questions.options import Convention
from elevant.questions.selection import Selection
from elevant.questions.tasks import runs_by_task
from elevant.store.connection import Unknowns, open_for_reading, scalar
from elevant.store.names import name_from
from elevant.store.reader import Reader
from elevant.store.schema import stored_rules_digest
from elevant.workspace.file import WorkspaceFile
from elevant.workspace.transaction import writing
from elevant.workspace.upgrades import copy_workspace

_BENCHMARK = "FROM facts.benchmarks WHERE benchmark = ?"
_EXPERIMENT = "FROM derived.all_runs WHERE benchmark = ? AND experiment = ?"
_SHAPES = """
SELECT benchmark, count(*), benchmark_key IN (SELECT benchmark_key FROM facts.coref_documents)
FROM facts.benchmarks JOIN facts.articles USING (benchmark_key) GROUP BY benchmark, benchmark_key
"""


@contextmanager
def trying(
    workspace: WorkspaceFile,
    gold: Source,
    predicted: Source,
    unknowns: Unknowns,
    labels_unknowns: bool,
    gold_options: SourceOptions | None,
    options: OutputOptions,
    convention: Convention,
) -> Iterator[tuple[Reader, Changes]]:
    """The trial of `score`, for the API and the command."""
    of_gold, of_output = options_of_both_sides(gold_options or {}, options, labels_unknowns)
    sides = (gold, of_gold), (predicted, of_output)
    with trial(workspace.path, *sides, unknowns, workspace._progress) as (reader, changes):
        scored = Selection(runs=changes.experiments)
        if not convention.is_default and not runs_by_task(reader, scored)["linking"]:
            problem = "--measure, --average and --entities are for links, not for coreference."
            raise QueryError(problem, "Leave them out.")
        yield reader, changes


@contextmanager
def trial(
    home: Path,
    gold: tuple[Source, Options],
    predicted: tuple[Source, Options],
    unknowns: Unknowns,
    progress: Progress,
) -> Iterator[tuple[Reader, Changes]]:
    """Yield a reader of the temporary workspace. It has the knowledge base of `home`, if any."""
    labels = None
    if shape := _stored_shape(home, gold[0]):
        _check_has_no_options(benchmark := str(gold[0]), gold[1])
    else:
        labels, of_labels, shape = read_gold(*gold, predicted[1])
        benchmark = name_from(labels.source)
    output = read_output(*predicted, shape)
    with TemporaryDirectory(prefix="elevant-") as folder:
        path = Path(folder, "trial.duckdb")
        if labels is None or (isinstance(output, Corpus) and _has_real_kb(home)):
            copy_workspace(home, path)
        with writing(path, progress, only_scores=True) as writer:
            if labels is not None:
                labels = extended_gold(labels, output) or labels
                labels.warnings += doubts_about_sides(labels, output)
                if scalar(writer.connection, _BENCHMARK, [benchmark]):
                    remove_benchmark(writer, benchmark, with_experiments=True)
                store_benchmark(writer, benchmark, labels, Metadata(), of_labels)
            experiment = name_from(output.source)
            if scalar(writer.connection, _EXPERIMENT, [benchmark, experiment]):
                remove_experiment(writer, experiment, benchmark)
            ExperimentStore(writer, benchmark).add(experiment, output, Metadata(), predicted[1])
        with WorkspaceFile(path)._reading(unknowns) as reader:
            yield reader, writer.changes


def _has_real_kb(home: Path) -> bool:
    if not home.exists():
        return False
    with open_for_reading(home) as connection:
        return has_real_kb(connection)


def _stored_shape(home: Path, gold: Source) -> GoldShape | None:
    """None unless it names a benchmark of the workspace. A file of that name comes first."""
    if not isinstance(gold, str | PathLike) or Path(gold).exists() or not home.exists():
        return None
    with open_for_reading(home) as connection:
        stored_rules_digest(connection, home)
        shapes = {name: GoldShape(*rest) for name, *rest in connection.execute(_SHAPES).fetchall()}
    if str(gold) not in shapes and str(gold) != "-" and shapes and str(gold) == Path(gold).stem:
        problem = "there is no such benchmark, file or folder."
        raise InputError(gold, None, problem, suggestion(str(gold), shapes))
    return shapes.get(str(gold))


def _check_has_no_options(name: str, options: Options) -> None:
    """Those that the output shares with the gold are still of use."""
    usual = replace(DEFAULTS, is_gold=True)
    own = replace(options, texts=None, split=None, lenient=False, custom_kb=False, types=None)
    if own != usual or options.texts or options.types:
        problem = f"{name} is a stored benchmark, whose labels are read already."
        raise ElevantError(problem, "Leave out the options for the gold, or give its file.")
