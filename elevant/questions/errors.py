"""The question `errors`: the errors of either task, in their context."""

from elevant.core.choices import check_choice
from elevant.core.errors import QueryError
from elevant.core.result import Result
from elevant.core.wording import quoted, suggestion
from elevant.questions import coreference
from elevant.questions.answer import answer, first_rows
from elevant.questions.selection import Selection
from elevant.questions.tasks import Task, runs_by_task, selected_tasks
from elevant.questions.unavailable import named, why_unavailable
from elevant.store.connection import literal
from elevant.store.reader import Reader

#: What a list of errors shows, of all the columns that the views have.
ERROR_COLUMNS = (
    "case_id, experiment, benchmark, article_id, start_char, end_char, text, true_entity, "
    "true_name, predicted_entity, predicted_name, mention_type, is_tp, is_fp, is_fn, true_status, "
    "predicted_status, confidence, context, error_group, category, true_reference, "
    "predicted_reference, true_description, predicted_description, path"
)
ERROR_ORDER = "benchmark, experiment, article_no, start_char, end_char, case_id"


def errors(
    reader: Reader,
    selection: Selection,
    category: str | None = None,
    *,
    kind: coreference.Kind | None = None,
    tree: str | None = None,
    task: Task | None = None,
    limit: int | None = None,
) -> Result:
    """`category` is a category or a group; for coreference, a pair of types such as PRO-NAM."""
    check_choice("kind", kind, coreference.Kind)
    task, *others = _tasks(reader, selection, category, bool(kind or tree), task)
    if task == "coreference":
        sql = coreference.errors_query(reader, selection, category, kind, tree)
    else:
        source = "FROM errors WHERE true" if category is None else category_filter(reader, category)
        sql = (
            f"SELECT {ERROR_COLUMNS}, {_near_miss(reader)} AS near_miss {source} "
            f"AND {selection.condition(reader)} ORDER BY {ERROR_ORDER}, category"
        )
    rows, caveats, notes = first_errors(reader, selection, sql, limit, category, task)
    notes += [f"for the {other} errors, add --task {other}." for other in others]
    return answer(
        reader,
        selection,
        rows,
        "errors",
        task=task,
        caveats=caveats,
        notes=notes,
        of_errors=True,
        tree=tree,
    )


def first_errors(
    reader: Reader,
    selection: Selection,
    sql: str,
    limit: int | None,
    category: str | None,
    task: Task,
) -> tuple[Result, list[str], list[str]]:
    """The start of a list of errors, then its caveats, then its notes."""
    caveats = _why_unlisted(reader, selection, category) if task == "linking" else []
    rows, notes = first_rows(reader, sql, limit, "errors")
    if not len(rows) and (caveats or not runs_by_task(reader, selection)[task]):
        notes = []  # What cannot be counted is not known to be absent.
    return rows, caveats, notes


def category_filter(reader: Reader, category: str) -> str:
    """FROM and WHERE for the errors of a category or a group."""
    listed = list(reader.query("FROM categories"))
    meant = [row for row in listed if category in (row["category"], row["error_group"])]
    if not meant and category != "uncategorised":
        names = [row[key] for row in listed for key in ("category", "error_group")]
        raise QueryError(f"There is no category {quoted(category)}.", suggestion(category, names))
    view = "errors" if all(row["is_disjoint"] for row in meant) else "error_categories"
    return f"FROM {view} WHERE {literal(category)} IN (category, error_group)"


def idle_categories(reader: Reader) -> set[str]:
    """Those that are left out of tables and notes, unless they are asked for by name."""
    return {name for (name,) in reader.shared("FROM idle_categories").rows}


def unavailable_note(reader: Reader, selection: Selection, consequence: str) -> list[str]:
    notes = why_unavailable(
        _gaps(reader, selection, "category NOT IN (FROM idle_categories)"), "category"
    )
    return notes + [f"where a category is not available, {consequence}."] * bool(notes)


def _gaps(reader: Reader, selection: Selection, condition: str) -> Result:
    return reader.query(
        "SELECT experiment, benchmark, category, note FROM unavailable_categories "
        "JOIN derived.runs USING (experiment_key) JOIN categories USING (category) "
        f"WHERE {selection.condition(reader)} AND {condition} ORDER BY position"
    )


def _why_unlisted(reader: Reader, selection: Selection, category: str | None) -> list[str]:
    """Why the list may lack errors of some linkers."""
    unscored = "experiment_key IN (SELECT experiment_key FROM withheld_runs)"
    if category is not None:
        # The errors of a main group are listed even if they have no category.
        asked = f"{literal(category)} IN (category, if(is_disjoint, NULL, error_group))"
        if reasons := why_unavailable(_gaps(reader, selection, asked), "category"):
            return reasons
        unscored += f" AND error_group = {literal(category)}"
    runs = [row[:2] for row in _gaps(reader, selection, unscored).rows]
    doubt = f"this list may lack errors of {named(runs)}, since some links cannot be judged yet."
    return [doubt] * bool(runs)


def _near_miss(reader: Reader) -> str:
    """An expression for the kinds of near miss that an error is."""
    if idle_categories(reader):
        return "NULL::VARCHAR"
    return (
        "(SELECT string_agg(near.category, ', ' ORDER BY near.category) "
        "FROM (SELECT case_id AS near_id, category FROM category_cases "
        "WHERE error_group = 'near_miss' AND is_error) AS near WHERE near_id = case_id)"
    )


def _tasks(
    reader: Reader, selection: Selection, category: str | None, of_trees: bool, task: Task | None
) -> list[Task]:
    """A category, a kind or a tree says which task is meant."""
    if of_trees:
        if task == "linking":
            raise QueryError("--kind and --tree are for coreference.", "Leave them out.")
        task = "coreference"
    elif task is None and category is not None and coreference.is_category(reader, category):
        task = "coreference"
    tasks = selected_tasks(reader, selection, task)
    return ["linking"] if category is not None and len(tasks) > 1 else tasks
