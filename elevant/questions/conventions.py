"""The question `conventions`: other scorers' measures, and the mentions that set them apart."""

from collections.abc import Iterable
from typing import get_args

from elevant.core.errors import QueryError
from elevant.core.result import Result
from elevant.questions import plots
from elevant.questions.answer import answer, first_rows
from elevant.questions.options import Convention, Entities, Measure
from elevant.questions.queries import composed, lined_up, mode_of, selected
from elevant.questions.runs import common_benchmark, common_task
from elevant.questions.selection import Selection
from elevant.store.connection import literal
from elevant.store.reader import Reader


def conventions(
    reader: Reader,
    benchmark: str | None,
    experiment: str,
    show: Measure | None = None,
    entities: Entities | None = None,
    limit: int | None = None,
) -> Result:
    """The score under every convention, or the mentions whose verdicts differ under `show`."""
    if entities is not None and show is None:
        raise QueryError("`entities` goes with `show`.", "The table has a row for each choice.")
    on = common_benchmark(reader, benchmark, [experiment])
    common_task(reader, on, [experiment], "linking")
    run, chosen = Selection.on(on, [experiment]), lined_up(on, [experiment])
    standard = "standard", entities_of(reader, Convention())
    if show is None:
        others = [(m, e) for m in get_args(Measure)[1:] for e in get_args(Entities)]
        wanted = _conventions([standard, *others])
        sql = composed("FROM convention_table", chosen=chosen, conventions=wanted)
        title = "{0} on {on}, in %"
        return answer(reader, run, sql, "conventions", title=title, plot=plots.of_conventions)
    entities = entities_of(reader, Convention(show, entities=entities))
    sql = composed(
        f"SELECT * EXCLUDE (article_no) FROM measure_gaps WHERE measure = '{show}' "
        "ORDER BY article_no, start_char, end_char",
        chosen=chosen,
        conventions=_conventions(dict.fromkeys([standard, (show, entities)])),
    )
    rows, notes = first_rows(reader, sql, limit, "mentions")
    return answer(reader, run, rows, "errors", notes=notes)


def measured(reader: Reader, selection: Selection, convention: Convention) -> tuple[Result, str]:
    """The scores under one convention, and a title that names it."""
    sql = composed(
        "SELECT measure_scores.* EXCLUDE (note), coverage, note FROM measure_scores "
        "JOIN experiments USING (experiment, benchmark) SEMI JOIN asked_average USING (average) "
        "ORDER BY benchmark, f1 DESC, experiment",
        chosen=selected(reader, selection),
        **convention_steps(reader, convention),
    )
    return reader.query(sql), described(reader, convention)


def described(reader: Reader, convention: Convention) -> str:
    entities = entities_of(reader, convention)
    return f"Measure {convention.measure}, {entities} entities, {convention.average} average"


def convention_steps(reader: Reader, convention: Convention) -> dict[str, str]:
    """What the files of sql/analysis read, to score under one convention."""
    return {
        "conventions": _conventions([(convention.measure, entities_of(reader, convention))]),
        "asked_average": f"SELECT {literal(convention.average)} AS average",
    }


def entities_of(reader: Reader, convention: Convention) -> Entities:
    return convention.entities or ("known" if mode_of(reader) == "ignored" else "all")


def _conventions(wanted: Iterable[tuple[str, str]]) -> str:
    rows = ", ".join(
        f"({number}, {literal(measure)}, {literal(entities)})"
        for number, (measure, entities) in enumerate(wanted)
    )
    return f"FROM (VALUES {rows}) AS wanted (convention_no, measure, entities)"
