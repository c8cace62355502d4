"""What `results` prints, and `score` with it."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from elevant.analysis import answering, plots
from elevant.analysis.asking import ResultsQuestion
from elevant.analysis.conventions import STANDARD, Convention
from elevant.cli import layouts
from elevant.cli.answers import Layout, Printer
from elevant.cli.printing import print_breakdown, print_scores
from elevant.output.formats import Format
from elevant.reports import tables
from elevant.reports.tasks import Task, runs_by_task, selected_tasks

if TYPE_CHECKING:
    from elevant.reader import Reader
    from elevant.reports.selection import Selection


def print_results(
    reader: "Reader",
    selection: "Selection",
    form: Format,
    raw: bool = False,
    *,
    convention: Convention = STANDARD,
    signature: bool = False,
    asked: ResultsQuestion | None = None,
    chart: Path | None = None,
) -> None:
    asked = asked or ResultsQuestion(convention=convention)
    printer = Printer(reader, selection, form, raw, signature, chart)
    tasks = selected_tasks(reader, selection, asked.task)
    reports = []
    for task in tasks if form == Format.TABLE else tasks[:1]:
        reports.append(report := answering.results(reader, selection, asked, task))
        printer.show(report, _layout(printer, asked, task), asked.settings)
    if len(tasks) > len(reports):
        reports[0].notes.append(f"for the {tasks[1]} experiments, add --task {tasks[1]}.")
    runs = runs_by_task(reader, selection) if asked.task else {}
    if asked.task and not runs[asked.task] and any(runs.values()):
        reports[0].warnings.append(f"this table is for {asked.task}, which none of these does.")
    if asked.by == "mention-type" and not reader.query("FROM entities LIMIT 1").rows:
        reports[0].notes.append(
            "without a KB, every entity that the benchmark does not name counts as named."
        )
    printer.finish()
    printer.draw(plots.of_results, reports[0].result)


def _layout(printer: Printer, asked: ResultsQuestion, task: Task) -> Layout:
    if asked.intervals:
        return print_scores
    if task == "coreference":
        return layouts.resolver_scores if asked.by is None else layouts.resolver_errors
    if asked.by == "candidates":
        return layouts.candidates
    if asked.by in (None, "detection"):
        return print_scores
    if asked.by == "category" and printer.form == Format.TABLE:
        groups = tables.results(printer.reader, printer.selection, "group")
        return partial(print_breakdown, groups=groups)
    return print_breakdown
