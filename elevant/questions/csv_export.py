"""A folder of CSV files: each category's errors, and each score table."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from elevant.core.files import OutputFiles
from elevant.core.result import Result
from elevant.questions import coreference, errors, scores
from elevant.questions.answer import Export, remarks
from elevant.questions.options import By
from elevant.questions.selection import Selection
from elevant.questions.signatures import signatures
from elevant.questions.tasks import check_anything_to_export, selected_tasks
from elevant.render.cells import Table
from elevant.render.delimited import write_delimited
from elevant.store.reader import Reader

Files = Iterator[tuple[str, Result | Table]]

CAVEATS = "caveats.txt"

_SCORE_TABLES: dict[str, By | None] = {
    "scores": None,
    "detection_scores": "detection",
    "mention_type_scores": "mention-type",
    "type_scores": "type",
    "category_scores": "category",
    "error_group_scores": "group",
}
_COREF_VIEWS = {
    "coref_article_scores": "article_id, derived.metric_position(metric)",
    "coref_category_scores": "category",
    "coref_error_types": "article_id, start_token, end_token, error_type, mention_id",
}


def export_csv(
    reader: Reader, selection: Selection, folder: Path, raw: bool, signature: bool, replace: bool
) -> Export:
    makers = {"linking": _linking_files, "coreference": _coreference_files}
    check_anything_to_export(reader, selection)
    tasks = selected_tasks(reader, selection, None)
    files = [file for task in tasks for file in makers[task](reader, selection)]
    said = [remarks(reader, selection, task, of_errors=True) for task in tasks]
    caveats = [caveat for _, of_task, _ in said for caveat in of_task]
    notes = [note for _, _, of_task in said for note in of_task]
    lines = signatures(reader, "", selection) if signature else None
    with OutputFiles(replace=replace) as output:
        for name, table in files:
            columns, rows = table.columns, table.rows
            if lines is not None:
                place = columns.index("benchmark")
                columns, rows = [*columns, "signature"], [(*r, lines[r[place]]) for r in rows]
            with (
                output.draft(folder / f"{name}.csv") as draft,
                draft.open("w", encoding="utf-8", newline="") as file,
            ):
                write_delimited(file, columns, rows, ",", raw)
        if "linking" in tasks:
            # An earlier export may have had a group's file in the place of its categories'.
            groups = reader.query(
                "SELECT error_group FROM categories WHERE error_group != 'custom'"
            )
            for group in sorted({name for (name,) in groups.rows} - dict(files).keys()):
                output.remove(folder / f"{group}.csv")
        if caveats:
            output.write(folder / CAVEATS, [f"{caveat}\n" for caveat in caveats])
        else:
            output.remove(folder / CAVEATS)
    paths = [folder / f"{name}.csv" for name, _ in files] + [folder / CAVEATS] * bool(caveats)
    return Export(
        paths,
        caveats,
        notes
        + errors.unavailable_note(reader, selection, "its file lacks that experiment's errors"),
    )


def _linking_files(reader: Reader, selection: Selection) -> Files:
    for name, breakdown in _SCORE_TABLES.items():
        yield name, reader.query(scores.scores_query(reader, selection, breakdown))
    found = reader.query(
        f"SELECT {errors.ERROR_COLUMNS} FROM (FROM error_categories "
        "UNION ALL FROM errors WHERE category = error_group) "
        f"WHERE {selection.condition(reader)} ORDER BY {errors.ERROR_ORDER}"
    )
    categories = reader.query(
        "SELECT category FROM categories ANTI JOIN idle_categories USING (category) "
        "ORDER BY position"
    ).rows
    # A group has a file where it stands in for categories that are not available.
    groups = sorted({row["category"] for row in found if row["category"] == row["error_group"]})
    names = dict.fromkeys([*(name for (name,) in categories), *groups, "uncategorised"])
    yield from _split(found, "category", list(names))


def _coreference_files(reader: Reader, selection: Selection) -> Files:
    yield "coref_scores", _of_resolvers(reader, selection, None)
    yield "coref_type_errors", _of_resolvers(reader, selection, "type")
    chosen = f"WHERE {selection.condition(reader)} ORDER BY benchmark, experiment"
    for view, order in _COREF_VIEWS.items():
        yield view, reader.query(f"FROM {view} {chosen}, {order}")
    yield "coref_errors", reader.query(coreference.errors_query(reader, selection))
    for category in coreference.own_categories(reader):
        yield category, reader.query(coreference.errors_query(reader, selection, category))


def _of_resolvers(reader: Reader, selection: Selection, by: By | None) -> Result:
    return reader.query(coreference.resolvers_query(reader, selection, coreference.BREAKDOWNS[by]))


def _split(result: Result, column: str, names: Sequence[str]) -> Files:
    place, parts = result.columns.index(column), defaultdict(list)
    for row in result.rows:
        parts[row[place]].append(row)
    return ((name, Table(result.columns, parts[name])) for name in names)
