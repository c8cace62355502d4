"""What to fix first: gains by category, thresholds of confidence, and candidates."""

from elevant.analysis.queries import composed, limited, selected
from elevant.analysis.report import Report
from elevant.errors import WorkspaceError
from elevant.reader import Reader
from elevant.reports import tables
from elevant.reports.selection import Selection
from elevant.wording import count, some_of


def gains(reader: Reader, selection: Selection) -> Report:
    return Report.of(reader, composed("FROM category_gains", chosen=_linkers(reader, selection)))


def curve(reader: Reader, selection: Selection) -> Report:
    chosen = _linkers(reader, selection)
    report = Report.of(reader, composed("FROM threshold_scores", chosen=chosen))
    drawn = {(row["experiment"], row["benchmark"]) for row in report.result}
    runs = reader.query(
        composed(
            "SELECT experiment, benchmark, count(prediction_no) - count(confidence) FROM chosen "
            "LEFT JOIN facts.predictions USING (experiment_key) GROUP BY ALL ORDER BY 2, 1",
            chosen=chosen,
        )
    ).rows
    lacking = some_of(f"{name} on {on}" for name, on, _ in runs if (name, on) not in drawn)
    if not drawn:
        hint = 'Give each prediction a "confidence" in the output, and add it with --replace.'
        raise WorkspaceError(f"A curve needs confidences, and there are none in {lacking}.", hint)
    if lacking:
        report.notes.append(f"there are no confidences, and so no curve, for {lacking}.")
    report.warnings += [
        f"{name} on {on} has {count(unsure, 'prediction')} without a confidence, "
        "which every threshold keeps."
        for name, on, unsure in runs
        if unsure and (name, on) in drawn
    ]
    report.notes.append(
        "the best threshold is tuned on the test data, so its score is an upper bound."
    )
    return report


def _linkers(reader: Reader, selection: Selection) -> str:
    chosen = selected(reader, selection)
    if not reader.query(f"{chosen} LIMIT 1").rows:
        hint = "This is for linkers. `elevant list` shows what the workspace holds."
        raise WorkspaceError("No linking experiment matches.", hint)
    return chosen


def candidate_recall(reader: Reader, selection: Selection) -> Report:
    return Report.of(reader, composed("FROM candidate_scores", chosen=selected(reader, selection)))


def missed_candidates(reader: Reader, selection: Selection, limit: int | None = None) -> Report:
    query = (
        f"SELECT {tables.ERROR_COLUMNS} FROM missed_candidates "
        f"ORDER BY {tables.ERROR_ORDER}{limited(limit)}"
    )
    return Report.of(reader, composed(query, chosen=selected(reader, selection)))
