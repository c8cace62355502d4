"""The question `results --by rank`: accuracy, and how high the candidates rank the true entity."""

from collections.abc import Sequence
from dataclasses import replace

from elevant.core.result import Result, Row
from elevant.core.wording import some_of
from elevant.questions import plots
from elevant.questions.answer import KINDS, answer
from elevant.questions.queries import composed, selected
from elevant.questions.selection import Selection
from elevant.questions.unavailable import why_unavailable
from elevant.store.reader import Reader


def ranks(reader: Reader, selection: Selection, cut_offs: Sequence[int]) -> Result:
    recalls = {f"recall_at_{k}": f"derived.recall_at(curve, {k})" for k in cut_offs}
    columns = ", ".join(
        [
            "experiment, benchmark, labels, accuracy, mrr",
            *(f"{recall} AS {name}" for name, recall in recalls.items()),
            "retrieved, accuracy_if_retrieved, note",
        ]
    )
    source = (
        f"FROM ranking_figures WHERE {selection.condition(reader)} "
        "ORDER BY benchmark, accuracy DESC, experiment"
    )
    figures = reader.query(f"SELECT {columns}, curve, unlisted_tp {source}")
    rows = Result(
        figures._relation.project("* EXCLUDE (curve, unlisted_tp)"), f"SELECT {columns} {source}"
    )
    detail = list(figures)
    notes = why_unavailable(rows, subject="recall at k")
    if unlisted := some_of(
        f"{row['unlisted_tp']:,} of {row['experiment']} on {row['benchmark']}"
        for row in detail
        if row["unlisted_tp"]
    ):
        notes.append(
            f"right links that their own candidates lack count as not retrieved: {unlisted}."
        )
    caveats = [
        f"{name} on {on} mostly predicts its candidate with the lowest score, which ranks last. "
        "If the scores are distances, negate them."
        for name, on in reader.query(
            composed("FROM reversed_scores ORDER BY 2, 1", chosen=selected(reader, selection))
        ).rows
    ]
    result = answer(
        reader, selection, rows, "ranks", plot=plots.of_ranks, caveats=caveats, notes=notes
    )
    return replace(result, _detail=detail, _kinds=KINDS | dict.fromkeys(recalls, "share"))


def given_mentions(reader: Reader, selection: Selection) -> list[Row]:
    """What shapes the selected linkers' table, if all of them predict only on the labels' spans."""
    rows = list(
        reader.query(
            "SELECT has_given_mentions, has_candidates, skips_labels FROM derived.runs "
            f"JOIN derived.experiments USING (experiment_key) WHERE {selection.condition(reader)}"
        )
    )
    return rows if all(row["has_given_mentions"] for row in rows) else []
