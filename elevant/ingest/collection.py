"""Folders of ELEVANT's benchmark and output files, whose names say what they are."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from elevant.core.errors import InputError
from elevant.core.files import uncompressed_name
from elevant.core.records import Metadata
from elevant.ingest.benchmarks import store_benchmark
from elevant.ingest.experiments import ExperimentStore
from elevant.ingest.options import DEFAULTS, Options
from elevant.loaders import read_elevant_jsonl, read_elevant_metadata
from elevant.store.connection import column
from elevant.store.names import BENCHMARK, OUTPUT
from elevant.store.writer import Writer

_NAMING = f"Name files <benchmark>{BENCHMARK} and <experiment>.<benchmark>{OUTPUT}."


@dataclass(frozen=True)
class Collection:
    benchmarks: list[Path]
    outputs: list[Path]


def find_files(paths: Iterable[Path]) -> Collection:
    found: dict[tuple[Path, str], Path] = {}
    for path in paths:
        if not path.exists():
            raise InputError(path, None, "there is no such file or folder.", "Check the path.")
        # Hidden files, such as the ._ twins that macOS leaves in archives, are no outputs.
        within = sorted(path.rglob("[!.]*.jsonl*")) if path.is_dir() else [path]
        ours = [file for file in within if _name(file).endswith((BENCHMARK, OUTPUT))]
        if not ours:
            problem = "it holds" if path.is_dir() else "by its name, this is"
            raise InputError(path, None, f"{problem} no benchmark and no output.", _NAMING)
        found |= {(file.resolve(), file.name): file for file in ours}
    return Collection(
        [file for file in found.values() if _name(file).endswith(BENCHMARK)],
        [file for file in found.values() if _name(file).endswith(OUTPUT)],
    )


def _name(path: Path) -> str:
    return uncompressed_name(path.name)


def store_collection(
    writer: Writer, collection: Collection, replace: bool, options: Options = DEFAULTS
) -> None:
    """Benchmark files load first. Where there is none, the first output's labels stand in."""
    given = {path: _name(path).removesuffix(BENCHMARK) for path in collection.benchmarks}
    known = set(column(writer.connection, "SELECT benchmark FROM facts.benchmarks"))
    known |= set(given.values())
    runs = {path: _names(path, known) for path in collection.outputs}
    if replace:
        _check_unambiguous([*given.items(), *runs.items()])
    total, done = len(given) + len(runs), 0
    for path, name in given.items():
        writer.progress("Reading", done, total)
        store_benchmark(
            writer,
            name,
            read_elevant_jsonl(path, "labels"),
            metadata_beside(path),
            options,
            replace=replace,
            outgoing=[experiment for benchmark, experiment in runs.values() if benchmark == name],
        )
        done += 1
    by_benchmark = sorted(runs, key=lambda path: runs[path][0])
    for benchmark, group in groupby(by_benchmark, key=lambda path: runs[path][0]):
        paths = list(group)
        if benchmark not in known:
            _store_copy_as_benchmark(writer, benchmark, paths, options)
        store = ExperimentStore(writer, benchmark, expected=len(paths))
        for path in paths:
            writer.progress("Reading", done, total)
            output = read_elevant_jsonl(path, "predictions")
            store.add(runs[path][1], output, metadata_beside(path), options, replace=replace)
            done += 1


def _store_copy_as_benchmark(
    writer: Writer, benchmark: str, outputs: list[Path], options: Options
) -> None:
    for path in outputs:
        copy = read_elevant_jsonl(path, "labels")
        if not copy.articles or any(article.mentions for article in copy.articles):
            store_benchmark(writer, benchmark, copy, Metadata(), options)
            writer.warn(str(path), f"there is no benchmark {benchmark}, so its labels become it.")
            return
    problem = f"there is no benchmark {benchmark}, and this output carries no labels."
    raise InputError(outputs[0], None, problem, f"Give {benchmark}{BENCHMARK} as well.")


def _names(path: Path, benchmarks: set[str]) -> tuple[str, str]:
    """An output's benchmark and experiment. Either may hold dots, so known benchmarks decide."""
    stem = _name(path).removesuffix(OUTPUT)
    endings = [name for name in benchmarks if stem.endswith(f".{name}")]
    benchmark = max(endings, key=len, default=stem.rpartition(".")[2])
    experiment = stem[: -len(benchmark) - 1]
    if not (experiment and benchmark):
        raise InputError(path, None, "its name lacks the experiment or the benchmark.", _NAMING)
    return benchmark, experiment


def _check_unambiguous(named: list[tuple[Path, object]]) -> None:
    """With --replace, the second of two files under one name would silently displace the first."""
    first: dict[object, Path] = {}
    for path, name in named:
        other = first.setdefault(name, path)
        if other != path and other.read_bytes() != path.read_bytes():
            raise InputError(path, None, f"{other} has the same name.", "Rename or omit one.")


def metadata_beside(path: Path) -> Metadata:
    for ending in (BENCHMARK, OUTPUT):
        if (name := _name(path)).endswith(ending):
            beside = path.with_name(name.removesuffix(ending) + ".metadata.json")
            return read_elevant_metadata(beside)
    return Metadata()
