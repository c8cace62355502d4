"""A folder of CSV files: each category's errors, and each score table."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from elevant.output.delimited import write_delimited
from elevant.reader import Reader
from elevant.reports import tables
from elevant.reports.files import export_folder
from elevant.reports.selection import Selection

_SCORE_TABLES: dict[str, tables.Breakdown | None] = {
    "scores": None,
    "detection_scores": "detection",
    "mention_type_scores": "mention-type",
    "type_scores": "type",
    "category_scores": "category",
    "error_group_scores": "group",
}


def export_csv(reader: Reader, selection: Selection, folder: Path, raw: bool) -> list[Path]:
    condition = selection.condition(reader)
    errors = reader.query(
        f"SELECT {tables.ERROR_COLUMNS} FROM (FROM error_categories "
        "UNION ALL FROM errors WHERE category = 'uncategorised') "
        f"WHERE {condition} ORDER BY {tables.ERROR_ORDER}"
    )
    by_category = defaultdict(list)
    for row in errors.rows:
        by_category[row[-1]].append(row)
    categories = reader.query("SELECT category FROM categories ORDER BY position").rows
    written = []

    def write(name: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
        written.append(folder / f"{name}.csv")
        with written[-1].open("w", encoding="utf-8", newline="") as file:
            write_delimited(file, columns, rows, ",", raw)

    with export_folder(folder):
        for name, breakdown in _SCORE_TABLES.items():
            scores = tables.results(reader, selection, breakdown)
            write(name, scores.columns, scores.rows)
        for (category,) in [*categories, ("uncategorised",)]:
            write(category, errors.columns, by_category[category])
    return written
