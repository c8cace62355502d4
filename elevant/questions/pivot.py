"""The question `results --pivot`: one figure by system and benchmark, as a paper has it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from elevant.core.errors import QueryError
from elevant.core.result import Kind, Result, Row
from elevant.core.wording import count, quoted, some_of, suggestion
from elevant.questions import plots
from elevant.questions.answer import computed
from elevant.questions.options import ResultsQuestion
from elevant.questions.queries import composed
from elevant.questions.tasks import Task
from elevant.render.pivots import pivot_rows
from elevant.render.results import heading
from elevant.store.reader import Reader

_GIVEN = (
    "SELECT unnest(?::VARCHAR[]) AS experiment, unnest(?::VARCHAR[]) AS benchmark, "
    "unnest(?::DOUBLE[]) AS figure, unnest(?::VARCHAR[]) AS slice, unnest(?::INTEGER[]) AS position"
)


class Figure(NamedTuple):
    title: str
    is_share: bool = True
    lower_is_better: bool = False
    #: False for a p-value, say, which has neither a mean nor a best.
    is_score: bool = True


class Cell(NamedTuple):
    experiment: str
    benchmark: str
    figure: float | None
    slice: str = ""
    position: int = 0


def of_scores(reader: Reader, scores: Result, asked: ResultsQuestion, task: Task) -> Result:
    """The pivot of one metric of a table of `results`."""
    rows = list(scores)
    if task == "coreference":
        metric, _, column = (asked.metric or "conll").partition(".")
        column, known = column or "f1", [row["metric"] for row in rows if row["metric"]]
        choices = [name + side for name in known for side in ("", ".recall", ".precision")]
        is_known = (metric in known or not known) and column in ("f1", "recall", "precision")
        rows = [row for row in rows if row["metric"] == metric]
        title = f"{heading(metric)} {'F1' if column == 'f1' else column}"
    else:
        metric = asked.metric or ("accuracy" if asked.by == "rank" else "f1")
        # A slice's accuracy is its recall, as the whole benchmark's is.
        column = "recall" if metric == "accuracy" and asked.slice else metric
        kinds = scores.kinds.items()
        choices = [c for c, kind in kinds if kind in ("share", "count") and c != "coverage"]
        is_known, title = column in choices, "Detection " * (asked.by == "detection")
        title += heading(metric)
        choices += ["accuracy", "mrr", "recall_at_5"] * asked.is_of_whole_score
    if not is_known:
        problem = f"These results have no metric {quoted(asked.metric or metric)}."
        raise QueryError(problem, suggestion(metric.replace("@", "_at_"), dict.fromkeys(choices)))
    cells = [
        Cell(row["experiment"], row["benchmark"], row[column], row.get("slice") or "", place)
        for place, row in enumerate(rows)
        if row.get("slice", "") is not None
    ]
    title += f", {scores.title[0].lower()}{scores.title[1:]}" if scores.title else ""
    figure = Figure(title, scores.kinds[column] == "share", column in ("fp", "fn"))
    is_about_ranks = asked.by == "rank" and metric == "accuracy"
    return pivot(reader, replace(scores, notes=()) if is_about_ranks else scores, cells, figure)


def pivot(reader: Reader, about: Result, figures: Iterable[Cell], figure: Figure) -> Result:
    """A row for each system. `about` has the runs, their caveats and their signature."""
    given = _completed(about, list(figures))
    sign = figure.is_score * (-1 if figure.lower_is_better else 1)
    query = composed("FROM pivot_cells", pivoted=_GIVEN, ranking=f"SELECT {sign} AS sign")
    titles = {run.benchmark: run.benchmark_title for run in about.runs}
    cells = [
        cell | {"benchmark_title": titles.get(cell["benchmark"], "Average")}
        for cell in reader.query(query, [[row[x] for row in given] for x in range(5)])
    ]
    on_benchmarks = [cell for cell in cells if cell["benchmark"]]
    types, rows = _wide(cells)
    kind: Kind = "share" if figure.is_share else "number"
    label = figure.title + " (%)" * figure.is_share
    spread, caveats = _about_groups(cells)
    return replace(
        about,
        _relation=computed(reader, types, rows, about.sql)._relation,
        caveats=[*about.caveats, *caveats],
        _layout="pivot",
        _title=label.replace("{", "{{").replace("}", "}}"),
        _remarks=[*spread, *_about_average(on_benchmarks) * figure.is_score, *about._remarks],
        _detail=[cell | {"kind": kind} for cell in cells],
        _kinds={name: kind for name, held in types.items() if held == "DOUBLE"},
        _plot=partial(plots.of_pivot, label=label, scale=100 if figure.is_share else 1),
    )


def _completed(about: Result, cells: list[Cell]) -> list[Cell]:
    """A run without a figure must not drop out of its group's mean unseen."""
    figured = {cell[:2] for cell in cells}
    slices = {(cell.slice, cell.benchmark): cell.position for cell in cells}
    first = cells[0].slice if cells else ""
    return cells + [
        Cell(run.experiment, run.benchmark, None, name, len(cells))
        for run in about.runs
        if run[:2] not in figured
        for name in [name for name, on in slices if on == run.benchmark] or [first]
    ]


def _wide(cells: Sequence[Row]) -> tuple[dict[str, str], list[Row]]:
    """The columns and the rows. No benchmark's name has a colon."""
    averaged = {cell["benchmark"] for cell in cells if cell["is_averaged"]}
    names: dict[str | None, str] = {None: f"average of {len(averaged)} shared"}
    for name in sorted({cell["benchmark"] for cell in cells} - {None}):
        names[name] = name + ":mean" * (name in ("linker", "slice", "benchmark"))
    has_groups = any(len(cell["experiments"] or ()) > 1 for cell in cells)
    types = {"slice": "VARCHAR"} if any(cell["slice"] for cell in cells) else {}
    types |= {"linker": "VARCHAR"} | dict.fromkeys(names.values(), "DOUBLE")
    if has_groups:
        types |= {f"{on or names[on]}:sd": "DOUBLE" for on in names}
        types |= {f"{on}:runs": "INTEGER" for on in names if on}
    rows = []
    for (part, system), own in pivot_rows(cells).items():
        row = dict.fromkeys(types) | {"slice": part, "linker": system}
        for on, cell in own.items():
            row[names[on]], row[f"{on or names[on]}:sd"] = cell["mean"], cell["sd"]
            row[f"{on}:runs"] = len(cell["experiments"] or ())
        rows.append(row)
    return types, rows


def _about_groups(cells: Sequence[Row]) -> tuple[list[str], list[str]]:
    """What ± means, and a caveat for each group that lacks a run somewhere."""
    runs: dict[str, dict[str, int]] = defaultdict(dict)
    for cell in cells:
        if cell["benchmark"]:
            runs[cell["system"]][cell["benchmark"]] = len(cell["experiments"])
    groups = {system: sizes for system, sizes in runs.items() if max(sizes.values()) > 1}
    if not groups:
        return [], []
    sizes = sorted({size for of in groups.values() for size in of.values()} - {1})
    over = f"{sizes[0]} to {sizes[-1]}" if sizes[1:] else sizes[0]
    remarks = [f"A group has the mean ± the sample standard deviation of its {over} runs."]
    if unpaired := some_of(
        dict.fromkeys(
            cell["system"]
            for cell in cells
            if cell["system"] in groups and cell["benchmark"] is None and cell["sd"] is None
        )
    ):
        remarks.append(f"An average has ± if the runs are named alike throughout: not {unpaired}.")
    return remarks, [
        f"the group {system} has {some_of(sizes_on)}."
        for system, of in groups.items()
        if len(set(of.values())) > 1
        for sizes_on in [[f"{count(size, 'run')} on {on}" for on, size in sorted(of.items())]]
    ]


def _about_average(cells: Sequence[Row]) -> list[str]:
    """Which benchmarks the average covers, and why not the others."""
    benchmarks = sorted({cell["benchmark"] for cell in cells})
    averaged = {c["benchmark"]: c["benchmark_title"] for c in cells if c["is_averaged"]}
    figured = {(cell["system"], cell["benchmark"]) for cell in cells if cell["mean"] is not None}
    if not figured or len(benchmarks) == 1:
        return []
    if len(averaged) == len(benchmarks):
        return ["The average is the macro average: each benchmark counts alike."]
    run_on = {(cell["system"], cell["benchmark"]) for cell in cells}
    systems = {system for system, _ in figured}
    shared = [on for on in benchmarks if all((system, on) in run_on for system in systems)]
    lacking = some_of(
        f"{system} on {on}" for system, on in sorted(run_on - figured) if on in shared
    )
    why = [f"There is no figure for {lacking}."] if lacking else []
    if averaged:
        names = ", ".join(averaged[on] for on in sorted(averaged))
        return [f"The average is over the benchmarks where all have a figure: {names}.", *why]
    if shared:
        return ["There is no average, as no benchmark has a figure for all.", *why]
    return ["These systems share no benchmark, so there is no average. Filter some out."]
