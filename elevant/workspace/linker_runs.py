"""A linker's run on benchmarks, stored and scored as experiments."""

import json
from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

from elevant.core.changes import Changes
from elevant.core.errors import ElevantError, WorkspaceError
from elevant.core.permissions import check_writable
from elevant.core.records import Article, Corpus, Metadata
from elevant.core.version import __version__
from elevant.core.wording import count, quoted, some_of
from elevant.ingest.experiments import ExperimentStore
from elevant.ingest.options import DEFAULTS
from elevant.linkers.base import Notify
from elevant.linkers.benchmark_texts import BenchmarkTexts, read_benchmark
from elevant.linkers.journal import Journal, journal_folder
from elevant.linkers.options import Options
from elevant.linkers.raw_replies import about_replies, store_replies
from elevant.linkers.registry import Context, LinkerSource
from elevant.linkers.runner import Run, Runner
from elevant.store.names import check_name, experiment_keys, name_from
from elevant.workspace.file import WorkspaceFile


class Plan(NamedTuple):
    """What is to be run, and how it is to be stored."""

    linker: LinkerSource
    benchmarks: Sequence[str]
    options: Options
    name: str | None = None
    title: str | None = None
    description: str | None = None
    gold_mentions: bool = False
    replace: bool = False
    restart: bool = False
    skip_failed: bool = False
    resume: bool = False


def link_benchmarks(workspace: WorkspaceFile, plan: Plan, notify: Notify) -> Changes:
    """Nothing is stored until all is linked, and the workspace is not locked meanwhile."""
    if not plan.benchmarks:
        raise WorkspaceError("No benchmark is given.", "Name at least one.")
    if plan.name is not None:
        check_name(plan.name, "an experiment")
    check_writable(workspace.path)
    benchmarks = read_benchmarks(workspace, plan.benchmarks)
    context = Context(
        workspace._kb(),
        plan.options,
        notify,
        plan.gold_mentions,
        benchmarks,
        plan.skip_failed,
        plan.resume,
        plan.restart,
    )
    with closing(Runner(plan.linker, context)) as runner:
        name = plan.name or _default_name(runner)
        repeated = set() if plan.replace else _repeated_runs(workspace, name, runner, benchmarks)
        home, folder = workspace.path, journal_folder(workspace.path)
        journals = [
            Journal(folder, runner.linker, b.name, name, workspace=home) for b in benchmarks
        ]
        for benchmark, journal in zip(benchmarks, journals, strict=True):
            runner.prepare(journal, benchmark.documents(plan.gold_mentions))
        runs = [
            runner.run(b.documents(plan.gold_mentions), j, f"Linking {b.name}", workspace._progress)
            for b, j in zip(benchmarks, journals, strict=True)
        ]
    versions = [_versions(runner, *pair) for pair in zip(benchmarks, runs, strict=True)]
    try:
        with workspace._writing() as writer:
            for benchmark, run, own in zip(benchmarks, runs, versions, strict=True):
                metadata = Metadata(
                    title=plan.title,
                    description=plan.description,
                    linker=runner.linker.name,
                    # So that the same output again changes nothing.
                    linking_seconds=None if benchmark.name in repeated else run.seconds,
                    settings=runner.settings,
                    versions=own,
                )
                corpus = _corpus(name, runner, benchmark, run)
                ExperimentStore(writer, benchmark.name).add(
                    name, corpus, metadata, DEFAULTS, replace=plan.replace
                )
            writer.bulk.flush()
            keys = experiment_keys(writer.connection, name, None)
            for benchmark, run in zip(benchmarks, runs, strict=True):
                if run.replies and benchmark.name not in repeated:
                    store_replies(writer.connection, keys[benchmark.name], run.replies)
    except (ElevantError, KeyboardInterrupt) as error:
        error.add_note(f"The linked articles are kept under the name {name}, for --resume.")
        raise
    for benchmark, run, journal in zip(benchmarks, runs, journals, strict=True):
        writer.changes.notes += about_replies(f"{name} on {benchmark.name}", run.replies)
        linked = set(run.positions)
        if skipped := [quoted(i) for n, i in enumerate(benchmark.ids) if n not in linked]:
            writer.changes.notes.append(
                f"left out of {name} on {benchmark.name}: {count(len(skipped), 'article')} "
                f"({some_of(skipped)}). With --replace --resume, it tries only those again."
            )
            journal.keep_for(keys[benchmark.name])
        else:
            journal.discard()
    return writer.changes


def read_benchmarks(workspace: WorkspaceFile, names: Sequence[str]) -> list[BenchmarkTexts]:
    with workspace._reading() as reader:
        return [read_benchmark(reader.connection, name) for name in dict.fromkeys(names)]


def _default_name(runner: Runner) -> str:
    """Such as baseline, my_linker-link or rel-gold-mentions."""
    module, _, function = runner.linker.name.rpartition(":")
    parts = [
        module if not module.endswith(".py") else name_from(module),
        function,
        runner.settings["gold_mentions"] and "gold-mentions",
        runner.settings.get("coref"),
    ]
    name = "-".join(filter(None, parts)).replace(".", "-")
    check_name(name, "an experiment")
    return name


def _repeated_runs(
    workspace: WorkspaceFile, name: str, runner: Runner, benchmarks: list[BenchmarkTexts]
) -> set[str]:
    """The benchmarks that have this very run. Another under its name is refused before any work."""
    with workspace._reading() as reader:
        stored = reader.connection.execute(
            "SELECT benchmark, linker, settings FROM experiments "
            "WHERE experiment = ? AND list_contains(?, benchmark) ORDER BY benchmark",
            [name, [benchmark.name for benchmark in benchmarks]],
        ).fetchall()
    for benchmark, linker, settings in stored:
        if linker != runner.linker.name or json.loads(settings or "{}") != runner.settings:
            raise WorkspaceError(
                f"Experiment {name} on {benchmark} is in the workspace already, from another "
                "linker or other settings.",
                "Use --replace to replace it, or choose another name with --name.",
            )
    return {benchmark for benchmark, *_ in stored}


def _versions(runner: Runner, benchmark: BenchmarkTexts, run: Run) -> dict[str, str]:
    """With unsynced_texts, the run gets no score. See sql/shared/unsynced_runs.sql."""
    versions = {"elevant": __version__} | runner.linker.versions
    texts = (benchmark.texts[position] for position in run.positions)
    if unsynced := runner.linker.unsynced(zip(texts, run.mentions, strict=True)):
        versions["unsynced_texts"] = str(len(unsynced))
    return versions


def _corpus(name: str, runner: Runner, benchmark: BenchmarkTexts, run: Run) -> Corpus:
    articles = [
        Article(benchmark.texts[position], mentions, id=benchmark.ids[position])
        for position, mentions in zip(run.positions, run.mentions, strict=True)
    ]
    style = runner.linker.style_on(benchmark.reference_style)
    return Corpus(f"{name} on {benchmark.name}", articles, style)
