"""The question `results`: each experiment's score, or a breakdown of it."""

from dataclasses import replace
from typing import NamedTuple

from elevant.core.changes import Changes
from elevant.core.result import Result
from elevant.core.wording import count, some_of
from elevant.questions import plots
from elevant.questions.answer import answer, computed, has_kb, linker_caveats
from elevant.questions.conventions import measured
from elevant.questions.coreference import BREAKDOWNS, resolvers_query
from elevant.questions.options import STANDARD, By, Convention, ResultsQuestion
from elevant.questions.queries import composed, selected
from elevant.questions.selection import Selection
from elevant.questions.slices import slice_scores, slicings
from elevant.questions.tasks import Task, selected_tasks
from elevant.questions.unavailable import named, why_miscategorised, why_unavailable
from elevant.store.reader import Reader

MATCHES = {"word": "matched by word", "exact": "matched exactly"}

_RUN = "benchmark, experiment"
_BREAKDOWNS: dict[By | None, str] = {
    None: "SELECT scores.* EXCLUDE (note), coverage, match, note FROM scores "
    "JOIN experiments USING (experiment, benchmark) JOIN benchmarks USING (benchmark) "
    "WHERE {} ORDER BY benchmark, f1 DESC, experiment",
    "category": "SELECT category_scores.* FROM category_scores JOIN categories USING (category) "
    f"ANTI JOIN idle_categories USING (category) WHERE {{}} ORDER BY {_RUN}, position",
    "group": f"FROM error_group_scores AS totals WHERE {{}} ORDER BY {_RUN}, "
    "(SELECT min(position) FROM categories WHERE error_group = totals.error_group)",
    "type": "SELECT * EXCLUDE (position) FROM type_scores "
    f"WHERE {{}} ORDER BY {_RUN}, position, type",
    "mention-type": "SELECT * EXCLUDE (position) FROM mention_type_scores "
    f"WHERE {{}} ORDER BY {_RUN}, position",
    "detection": "FROM detection_scores WHERE {} ORDER BY benchmark, f1 DESC, experiment",
}
#: The column that names what a row of a breakdown is about.
_ITEMS: dict[By | None, str] = {
    "category": "category",
    "group": "error_group",
    "type": "type",
    "mention-type": "mention_type",
}
_OF_LINKS = ("f1", "precision", "recall", "accuracy", "tp", "fp", "fn")
_SCORES = ResultsQuestion()


class _Spans(NamedTuple):
    """How a linker's spans meet the labels'."""

    experiment: str
    benchmark: str
    match: str
    has_given_mentions: bool
    stray_predictions: int | None


def results(reader: Reader, selection: Selection, asked: ResultsQuestion = _SCORES) -> Result:
    """Where the experiments do both tasks, the table of the first."""
    task, *others = _tasks(reader, selection, asked)
    result = _of_task(reader, selection, asked, task)
    more = [f"for the {other} experiments, add --task {other}." for other in others]
    result.notes = [*result.notes, *more]
    return result


def every_table(reader: Reader, selection: Selection, asked: ResultsQuestion) -> list[Result]:
    """What a terminal has room for: each task's table, and categories under their groups."""
    tables = []
    for task in _tasks(reader, selection, asked):
        tables.append(_of_task(reader, selection, asked, task))
        if (task, asked.by) == ("linking", "category"):
            tables[-1]._groups = reader.query(scores_query(reader, selection, "group"))
    return tables


def new_scores(reader: Reader, changes: Changes, convention: Convention = STANDARD) -> Result:
    """The scores of the experiments that a write was given."""
    selection = Selection(runs=changes.experiments)
    if changes.coreference and convention.is_default:
        # Every row says which rules applied.
        sql = f"FROM coref_scores WHERE {selection.condition(reader)}"
        result = answer(reader, selection, sql, "figures", task="coreference")
        return replace(result, notes=(), _told=result.caveats)
    result = _of_task(reader, selection, ResultsQuestion(convention=convention), "linking")
    if not result.runs:
        return replace(result, caveats=())  # A write of benchmarks alone has no filter to doubt.
    if result.caveats and (partial := linker_caveats(reader, selection).get("partial")):
        result._told = [partial]
    return result


def scores_query(reader: Reader, selection: Selection, by: By | None) -> str:
    if by == "candidates":
        return composed("FROM candidate_scores", chosen=selected(reader, selection))
    return _BREAKDOWNS[by].format(selection.condition(reader))


def _tasks(reader: Reader, selection: Selection, asked: ResultsQuestion) -> list[Task]:
    """Where both tasks are selected, a slice may be of one alone."""
    tasks = selected_tasks(reader, selection, asked.task)
    if asked.metric is not None and len(tasks) > 1:
        return ["linking" if asked.metric in _OF_LINKS else "coreference"]
    if asked.slice is None or len(tasks) == 1:
        return tasks
    return [t for t in tasks if asked.slice in slicings(reader, selection, t)] or ["linking"]


def _of_task(reader: Reader, selection: Selection, asked: ResultsQuestion, task: Task) -> Result:
    if asked.by == "rank":
        from elevant.questions.ranks import ranks

        result = ranks(reader, selection, asked.cut_offs)
    else:
        result = _scores(reader, selection, asked, task)
    if task == "linking" and asked.convention.measure == "standard":
        runs = _spans(reader, selection)
        result._remarks = _matching(runs)
        if asked.is_of_whole_score and not asked.intervals:
            if runs and all(run.has_given_mentions for run in runs):
                result._layout = "accuracy"
            elif not asked.pivot:
                result.notes = [*result.notes, *_why_no_accuracy(runs)]
    if asked.pivot:
        from elevant.questions.pivot import of_scores

        return of_scores(reader, result, asked, task)
    return result


def _scores(reader: Reader, selection: Selection, asked: ResultsQuestion, task: Task) -> Result:
    by, layout, title = asked.by, "scores", ""
    caveats: list[str] = []
    notes: list[str] = []
    if asked.intervals:
        from elevant.questions.intervals import with_intervals

        rows, caveats, notes = with_intervals(
            reader, selection, task, _ranked(reader, selection, task)
        )
        title = "Coreference: the CoNLL score" if task == "coreference" else ""
    elif asked.slice is not None:
        rows, layout = slice_scores(reader, selection, asked.slice, asked.train, task), "slices"
        title = f"By {asked.slice}".replace("{", "{{").replace("}", "}}")
        notes = why_unavailable(rows, subject=f"the score by {asked.slice}")
    elif task == "coreference":
        # The user's categories are made of the default trees' errors.
        query = BREAKDOWNS["type" if by == "category" and asked.tree else by]
        rows = reader.query(resolvers_query(reader, selection, query, asked.tree))
        layout = "resolver_errors" if by else "resolver_scores"
    elif not asked.convention.is_default:
        rows, title = measured(reader, selection, asked.convention)
    else:
        rows = reader.query(scores_query(reader, selection, by))
        if by == "candidates":
            layout, title = "candidates", "Labels whose entity is among the candidates"
            notes = why_unavailable(rows, subject="the candidates' recall")
        elif by in _ITEMS:
            subject = {"type": "the F1 by type", "mention-type": "the F1 by mention type"}
            layout, notes = (
                "breakdown",
                why_unavailable(rows, _ITEMS[by], subject.get(by or "", "")),
            )
            notes += why_miscategorised(rows) if by == "category" else []
    if by == "mention-type" and not has_kb(reader):
        notes.append("without a KB, every entity that the benchmark does not name counts as named.")
    return answer(
        reader,
        selection,
        _with_speed(reader, rows) if asked.speed else rows,
        layout,
        task=task,
        title=title,
        plot=plots.of_results,
        settings=asked.settings,
        caveats=caveats,
        notes=notes,
        of_errors=by in ("type", "category"),
        tree=asked.tree,
    )


def _ranked(reader: Reader, selection: Selection, task: Task) -> Result:
    """One row an experiment, each benchmark's best first. For resolvers, F1 is the CoNLL score."""
    if task == "linking":
        return reader.query(scores_query(reader, selection, None))
    return reader.query(
        'SELECT experiment, benchmark, metric, f1, "match", singletons FROM coref_scores '
        f"WHERE metric = 'conll' AND {selection.condition(reader)} "
        "ORDER BY benchmark, f1 DESC, experiment"
    )


def _with_speed(reader: Reader, scores: Result) -> Result:
    timed = reader.query("SELECT experiment, benchmark, articles_per_second FROM experiments").rows
    speeds = {(experiment, benchmark): speed for experiment, benchmark, speed in timed}
    rows = [r | {"articles_per_second": speeds[r["experiment"], r["benchmark"]]} for r in scores]
    return computed(reader, scores._types | {"articles_per_second": "DOUBLE"}, rows, scores.sql)


def _spans(reader: Reader, selection: Selection) -> list[_Spans]:
    rows = reader.connection.execute(
        f"SELECT {', '.join(_Spans._fields)} FROM derived.runs "
        "JOIN facts.benchmarks USING (benchmark) JOIN derived.experiments USING (experiment_key) "
        f"WHERE {selection.condition(reader)} ORDER BY benchmark, experiment"
    ).fetchall()
    return [_Spans(*row) for row in rows]


def _matching(runs: list[_Spans]) -> list[str]:
    if len(used := {run.match for run in runs}) > 1:
        exact = sorted({run.benchmark for run in runs if run.match == "exact"})
        return [f"Spans are matched by word, but exactly on: {', '.join(exact)}."]
    return [f"Spans are {MATCHES[match]}." for match in used]


def _why_no_accuracy(runs: list[_Spans]) -> list[str]:
    """Said only where half of the linkers seem to have been given their mentions."""
    strays = [run for run in runs if run.stray_predictions]
    given = [run for run in runs if run.has_given_mentions]
    if not runs or 2 * len(strays + given) < len(runs):
        return []
    reasons = [
        f"{run.experiment} on {run.benchmark} has "
        f"{count(run.stray_predictions or 0, 'prediction')} on no label"
        for run in strays
    ]
    if others := [run[:2] for run in runs if run not in strays + given]:
        reasons.append(f"the spans of {named(others)} are not the labels'")
    return [
        f"there is no column for accuracy, because {some_of(reasons)}. Where the mentions were "
        "given, recall is the accuracy."
    ]
