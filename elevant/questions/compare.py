"""The question `compare`: whether experiments really differ, and in which errors."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from elevant.core.errors import QueryError
from elevant.core.result import ALPHA, Result, Row
from elevant.core.wording import count, quoted, some_of, suggestion
from elevant.questions import coreference, plots
from elevant.questions.answer import answer
from elevant.questions.conventions import described
from elevant.questions.errors import ERROR_COLUMNS, ERROR_ORDER, category_filter, first_errors
from elevant.questions.options import ComparisonQuestion
from elevant.questions.queries import composed, lined_up
from elevant.questions.runs import common_benchmark, common_task, selected_runs
from elevant.questions.selection import Selection
from elevant.questions.sides import Side, shared_benchmarks, sides_of
from elevant.questions.tasks import Task
from elevant.store.connection import literal
from elevant.store.reader import Reader

Benchmarks = str | Sequence[str] | None

_OTHER = "other_experiment, other_entity, other_name, other_status, other_description"


def compare(
    reader: Reader, benchmark: Benchmarks, asked: ComparisonQuestion, limit: int | None = None
) -> Result:
    """`limit` is for the lists of errors."""
    named = [benchmark] if isinstance(benchmark, str) else benchmark or []
    if asked.show is None:
        return _test(reader, named, asked)
    if len(set(named)) > 1:
        raise QueryError("Errors are compared on one benchmark.", "Give --benchmark once.")
    on = common_benchmark(reader, next(iter(named), None), asked.experiments)
    task = common_task(reader, on, asked.experiments, asked.task)
    runs = Selection.on(on, asked.experiments)
    answered = partial(answer, reader, runs, task=task, of_errors=True, tree=asked.tree)
    of_runs = partial(
        composed,
        chosen=lined_up(on, asked.experiments),
        chosen_errors="FROM linking_errors" if task == "linking" else "FROM resolver_errors",
        tree_edges=coreference.tree_edges(reader, asked.tree),
    )
    if asked.show == "changes":
        title = "Errors from {0} to {1} on {on}"
        return answered(
            of_runs("FROM change_counts"), "changes", title=title, plot=plots.of_changes
        )
    if asked.show == "overlap":
        query, title = "FROM linking_overlap", "Errors on {on}"
        if task == "coreference":
            query, title = "FROM resolver_overlap", title + ", and the CoNLL score"
        caveats = [
            f"{run.experiment} is an oracle, which copies the labels. With it, hardly any error is "
            "common and the ideal combination is perfect, so leave it out."
            for run in selected_runs(reader, runs, task)
            if run.is_oracle
        ]
        return answered(
            of_runs(query), "overlap", title=title, plot=plots.of_overlap, caveats=caveats
        )
    sql = of_runs(_listing(reader, asked, task))
    rows, caveats, notes = first_errors(reader, runs, sql, limit, asked.category, task)
    names = ", ".join(f"{{{place}}}" for place in range(len(asked.experiments)))
    title = f"{asked.show.capitalize()} errors: {names} on {{on}}"
    return answered(rows, "errors", title=title, caveats=caveats, notes=notes)


def is_plain(test: Result) -> bool:
    """Whether it is of two runs' whole standard scores, whose errors can be compared too."""
    return all(side["is_plain"] for side in test._detail)


def _test(reader: Reader, named: Sequence[str], asked: ComparisonQuestion) -> Result:
    from elevant.questions.significance import tested

    sides, doubts = sides_of(reader, asked.experiments)
    benchmarks = shared_benchmarks(reader, sides, named)
    task = asked.task
    for on in benchmarks:
        a, b = (side.runs[on] for side in sides)
        if (both := set(a) & set(b)) and len({*a, *b}) > 1:
            problem = f"{some_of(sorted(both))} on {on} would be on both sides."
            raise QueryError(problem, "Compare a group with runs outside it.")
        task = common_task(reader, on, [*a, *b], task)
    assert task is not None
    runs = [(name, on) for on in benchmarks for side in sides for name in side.runs[on]]
    rows, caveats, notes = tested(reader, sides, runs, asked, task)
    result = answer(
        reader,
        Selection(runs=runs),
        rows,
        "comparison",
        task=task,
        plot=plots.of_comparison,
        settings=asked.settings,
        caveats=[*doubts, *caveats],
        notes=notes,
        of_errors=bool(asked.by),
        tree=asked.tree,
    )
    titles = {run.experiment: run.title for run in result.runs}
    are_two_runs = len(runs) == 2 and not any(side.is_group for side in sides)
    whole = asked.slice is None and asked.convention.is_default
    result._detail = [
        {"name": s.name, "title": s.name if s.is_group else titles[s.name]}
        | {"is_plain": are_two_runs and whole, "runs": s.runs}
        for s in sides
    ]
    where = count(len(benchmarks), "benchmark") if benchmarks[1:] else benchmarks[0]
    title = f"{sides[1].name} against {sides[0].name} on {where}"
    title = (
        "{1} against {0} on {on}" if are_two_runs else title.replace("{", "{{").replace("}", "}}")
    )
    result._title, result._remarks = title, _how_tested(reader, sides, benchmarks, asked)
    return result


def _how_tested(
    reader: Reader, sides: Sequence[Side], benchmarks: Sequence[str], asked: ComparisonQuestion
) -> list[str]:
    remarks = [] if asked.convention.is_default else [f"{described(reader, asked.convention)}."]
    if any(len(side.runs[on]) > 1 for side in sides for on in benchmarks):
        for side in sides:
            sizes = sorted({len(side.runs[on]) for on in benchmarks})
            remarks.append(
                f"{side.name} is the mean of {' or '.join(map(str, sizes))} runs, "
                "whose spread counts in the intervals and in p."
                if sizes[-1] > 1
                else f"{side.name} is one run, which is taken to have no spread."
            )
    if benchmarks[1:]:
        remarks.append("The average is the macro average, and is tested apart from the benchmarks.")
    return remarks


def significant_drops(
    reader: Reader, benchmark: Benchmarks, asked: ComparisonQuestion, shown: Result
) -> list[Row]:
    """Where B's F1 is lower or its rate of errors higher: overall, and in the `shown` breakdown."""
    rows = list(shown) if asked.show is None else []
    whole = replace(asked, by=None, show=None, category=None, slice=None, train=None)
    if asked != whole:
        rows += compare(reader, benchmark, whole)
    signs = {"f1": -1, "conll": -1, "rate": 1}
    return [
        row
        for row in rows
        if row["p_value"] is not None
        and row["p_value"] < ALPHA
        and row["difference"] * signs.get(row["metric"], 0) > 0
    ]


def _listing(reader: Reader, asked: ComparisonQuestion, task: Task) -> str:
    show, whose = asked.show, asked.whose
    conditions = ["is_shared" if show == "common" and whose is None else f"is_{show}"]
    if whose is not None:
        if whose not in asked.experiments:
            problem = f"{quoted(whose)} is not among the experiments that are compared."
            raise QueryError(problem, suggestion(whose, asked.experiments))
        conditions.append(f"experiment = {literal(whose)}")
    if task == "linking":
        source, order = f"{ERROR_COLUMNS}, {_OTHER} FROM linking_changes", ERROR_ORDER
        if asked.category is not None:
            members = category_filter(reader, asked.category)
            conditions.append(f"case_id IN (SELECT case_id {members})")
    else:
        source, order = f"{coreference.ERROR_COLUMNS} FROM error_changes", coreference.ERROR_ORDER
        for name in (asked.category, asked.kind):
            conditions.append(coreference.category_condition(reader, name, asked.tree))
    return f"SELECT {source} WHERE {' AND '.join(conditions)} ORDER BY place, {order}"
