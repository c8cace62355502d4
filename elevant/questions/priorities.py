"""What to fix first: gains by category, thresholds of confidence, and candidates."""

from elevant.core.errors import WorkspaceError
from elevant.core.result import Result
from elevant.core.wording import count, some_of
from elevant.questions import plots
from elevant.questions.answer import answer
from elevant.questions.errors import ERROR_COLUMNS, ERROR_ORDER
from elevant.questions.queries import composed, mode_of, selected
from elevant.questions.runs import withheld
from elevant.questions.selection import Selection
from elevant.questions.unavailable import why_miscategorised, why_unavailable
from elevant.store.reader import Reader
from elevant.store.sql_files import in_dependency_order, sql_files


def gains(reader: Reader, selection: Selection) -> Result:
    rows = reader.query(composed("FROM category_gains", chosen=_linkers(reader, selection)))
    notes = why_unavailable(rows, "category") + why_miscategorised(rows)
    return answer(reader, selection, rows, "gains", plot=plots.of_gains, notes=notes)


def curve(reader: Reader, selection: Selection) -> Result:
    chosen = _linkers(reader, selection)
    runs = reader.query(
        composed(
            "SELECT experiment, benchmark, count(confidence), count(prediction_no) FROM chosen "
            "LEFT JOIN facts.predictions USING (experiment_key) GROUP BY ALL ORDER BY 2, 1",
            chosen=chosen,
        )
    ).rows
    rated = Selection(runs=[(name, on) for name, on, sure, _ in runs if sure])
    lacking = some_of(f"{name} on {on}" for name, on, sure, _ in runs if not sure)
    if not rated.runs:
        hint = 'Give each prediction a "confidence" in the output, and add it with --replace.'
        raise WorkspaceError(f"A curve needs confidences, and there are none in {lacking}.", hint)
    sql = composed(
        "FROM threshold_scores",
        chosen=selected(reader, rated),
        asked_mode=f"SELECT {mode_of(reader) == 'required'} AS unknowns_required",
        level_verdicts=_level_verdicts(),
    )
    notes = [f"there are no confidences, and so no curve, for {lacking}."] if lacking else []
    notes.append("the best threshold is tuned on the test data, so its score is an upper bound.")
    caveats = [
        f"{name} on {on} has {count(made - sure, 'prediction')} without a confidence, "
        "which every threshold keeps."
        for name, on, sure, made in runs
        if 0 < sure < made
    ]
    return answer(
        reader, selection, sql, "curve", plot=plots.of_curves, caveats=caveats, notes=notes
    )


def _level_verdicts() -> str:
    """The steps that decide verdicts, in a scope of their own whose batch is the levels."""
    steps = [*sql_files("scoring/matching"), *sql_files("scoring/verdicts")]
    return (
        "WITH batch AS (FROM level_runs), batch_predictions AS (FROM level_predictions),\n"
        + ",\n".join(f"{step.name} AS {step.subquery}" for step in in_dependency_order(steps))
        + "\nFROM verdicts JOIN matches USING (case_id)"
    )


def _linkers(reader: Reader, selection: Selection) -> str:
    """Those that have a score. The caveats name the others."""
    chosen = f"FROM ({selected(reader, selection)}) ANTI JOIN withheld_runs USING (experiment_key)"
    if not reader.query(f"{chosen} LIMIT 1").rows:
        if unscored := withheld(reader, selection):
            raise WorkspaceError(unscored[0])
        hint = (
            "This is for linkers, which `elevant list` shows. For a coreference resolver, "
            "`elevant results --by type` gives the most frequent errors."
        )
        raise WorkspaceError("No linking experiment matches.", hint)
    return chosen


def missed_candidates(reader: Reader, selection: Selection) -> Result:
    query = f"SELECT {ERROR_COLUMNS} FROM missed_candidates ORDER BY {ERROR_ORDER}"
    return answer(reader, selection, composed(query, chosen=selected(reader, selection)), "errors")
