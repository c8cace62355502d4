"""`<experiment>.<benchmark>.eval_results.json`, in the layout that ELEVANT writes."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any, get_args

from elevant.core.errors import ElevantError
from elevant.core.files import OutputFiles
from elevant.core.wording import some_of
from elevant.questions.answer import Export, remarks
from elevant.questions.errors import unavailable_note
from elevant.questions.selection import Selection
from elevant.questions.tasks import check_anything_to_export, runs_by_task
from elevant.store.connection import Unknowns, use_mode
from elevant.store.reader import Reader
from elevant.store.sql_files import sql_file


def export_eval_results(
    reader: Reader, selection: Selection, folder: Path, replace: bool
) -> Export:
    check_anything_to_export(reader, selection)
    runs = runs_by_task(reader, selection)
    if runs["coreference"] and not runs["linking"]:
        problem = "eval_results.json holds the figures of linkers, and these are resolvers."
        hint = (
            "Their scores and errors are in `elevant export` and `elevant results --format json`."
        )
        raise ElevantError(problem, hint)
    documents: dict[tuple[str, str], dict[str, Any]] = defaultdict(dict)
    rest = f"WHERE {selection.condition(reader)} ORDER BY experiment, section DESC, position"
    scores = sql_file("export/exported_scores").subquery
    categories = sql_file("export/exported_categories").subquery
    caveats: dict[str, None] = {}
    for unknowns in get_args(Unknowns):
        use_mode(reader.connection, unknowns)
        caveats |= dict.fromkeys(remarks(reader, selection, "linking")[1])
        mode = unknowns.upper()
        for row in reader.query(f"SELECT * EXCLUDE (position) FROM {scores} {rest}"):
            sections = documents[row.pop("experiment"), row.pop("benchmark")].setdefault(mode, {})
            section, item = row.pop("section"), row.pop("item")
            sections.setdefault(section, {})[item] = row
        for row in reader.query(f"FROM {categories} {rest}"):
            groups = documents[row["experiment"], row["benchmark"]][mode]["error_categories"]
            groups.setdefault(row["section"], {})[row["item"]] = _category(row)
    paths = [folder / f"{experiment}.{on}.eval_results.json" for experiment, on in documents]
    if len(set(paths)) < len(paths):
        twice = next(path for path in paths if paths.count(path) > 1)
        raise ElevantError(f"Two experiments would be written to {twice}.", "Rename one of them.")
    with OutputFiles(replace=replace) as files:
        for path, document in zip(paths, documents.values(), strict=True):
            files.write(path, [json.dumps(document), "\n"])
    notes = unavailable_note(reader, selection, "its figures are null")
    if names := some_of(f"{e} on {on}" for e, on in sorted(runs["coreference"] - runs["linking"])):
        notes.append(f"{names}: left out, as this format is for linkers. Use `elevant export`.")
    return Export(paths, list(caveats), notes)


def _category(row: dict[str, Any]) -> Any:
    if row["errors"] is None or row["item"] == "false_detection":
        return row["errors"]
    return {"errors": row["errors"], "total": row["total"]}
