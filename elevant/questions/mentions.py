"""The cases behind one cell of the linking results."""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from elevant.core.errors import QueryError
from elevant.core.result import Result
from elevant.questions.answer import answer
from elevant.questions.drafts import NAME, Draft, fetched
from elevant.questions.errors import ERROR_COLUMNS
from elevant.questions.experiments import RUNS_A_BATCH, Experiment, id_range
from elevant.questions.queries import composed
from elevant.questions.selection import Selection
from elevant.questions.slices import cases_query, listing, why_not_sliced
from elevant.store.connection import literal
from elevant.store.reader import Reader

_VERDICTS = {"fp": "is_fp", "fn": "is_fn", "tp": "is_tp"}
#: The cases that can be shown.
SHOWS = {"errors": "is_error", "avoided": "NOT is_error", "all": "true"} | _VERDICTS
#: What the lines can be grouped by, or narrowed to.
KEYS = {
    "text": "coalesce(text, '(no text)')",
    "true": "coalesce(true_entity, true_status, 'none')",
    "predicted": "coalesce(predicted_entity, predicted_status, 'none')",
}

_COLUMNS = ERROR_COLUMNS.replace(" error_group, category,", "")
_SEARCHED = "concat_ws(chr(10), text, true_name, predicted_name, true_entity, predicted_entity)"
_GROUPS = {
    "text": f"""{KEYS["text"]} AS "text",
    list_sort(list_distinct(list(coalesce(true_name, true_entity)))) AS true_names,
    list_sort(list_distinct(list(coalesce(predicted_name, predicted_entity))))
        AS predicted_names""",
    "pair": f"""{KEYS["true"]} AS "true", {KEYS["predicted"]} AS predicted,
    min(true_name) AS true_name, min(predicted_name) AS predicted_name,
    list_sort(list_distinct(list(text))) AS texts""",
}
_JUDGED = {
    "": "case_traits WHERE true",
    "type": "type_cases WHERE type_id = {}",
    "mention_type": "case_traits WHERE mention_type = {}",
    "detection": "(SELECT case_id, is_detection_tp AS is_tp, is_detection_fp AS is_fp, "
    "is_detection_fn AS is_fn FROM case_traits WHERE NOT is_coreference) WHERE true",
}
#: For the figures of ranking_scores: which labels are errors, and which are counted.
_RANKED = {
    "labels": ("NOT is_tp", "true"),
    "any": ("true_rank IS NULL", "is_known"),
    "retrieved": ("NOT is_tp", "is_known AND true_rank IS NOT NULL"),
}


class Subject(NamedTuple):
    """What a cell is about: a category, a type, a slice, detection, or the whole score."""

    kind: str = ""
    name: str = ""
    #: For a slice: which one of the slicing `name`, and the benchmark that `seen` goes by.
    value: str = ""
    train: str | None = None
    #: The category or slice `name`, if it is only being previewed.
    draft: Draft | None = None

    @property
    def shows(self) -> list[str]:
        """A category or a rank has errors, and no verdicts."""
        return [
            show for show in SHOWS if self.kind not in ("category", "rank") or show not in _VERDICTS
        ]

    @property
    def arguments(self) -> dict[str, str]:
        given = {self.kind: self.name, "value": self.value, "train": self.train}
        given["draft"] = self.draft.source if self.draft else None
        return {name: value for name, value in given.items() if value}


_OF_SPANS_ALONE = (
    Subject("detection", "1"),
    Subject("category", "undetected"),
    Subject("category", "false_detection"),
)


class Mentions:
    """The subject's view is the slow part, so it runs once for the counts and the lines."""

    def __init__(
        self, reader: Reader, run: Experiment, subject: Subject, narrowing: Mapping[str, str]
    ) -> None:
        """`narrowing` has any of the KEYS, the least `confidence`, and a text to `search`."""
        self._reader, self._run = reader, run
        self._subject, self._shows = subject, subject.shows
        self._conditions = [_narrowed(*pair) for pair in narrowing.items()]
        self._where = " AND ".join([run.condition, *self._conditions])
        self.missing = missing_need(reader, run, subject)
        rows = f"FROM ({counted(reader, [run], subject)}) WHERE {not self.missing}"
        with reader._explained():
            reader.connection.execute(f"CREATE TEMP TABLE counted AS {rows}")

    def counts(self) -> Result:
        counts = ", ".join(f'count(*) FILTER ({SHOWS[show]}) AS "{show}"' for show in self._shows)
        within = f" WHERE case_id IN (SELECT case_id FROM cases WHERE {self._where})"
        return self._reader.query(f"SELECT {counts} FROM counted" + within * bool(self._conditions))

    def verdicts(self, case_ids: Sequence[int]) -> Result:
        """As the subject counts them. A wrong link is a TP of detection."""
        return self._reader.query("FROM counted WHERE case_id IN (SELECT unnest(?))", [case_ids])

    def lines_before(self, show: str, case_id: int) -> int:
        """How many lines stand before the place of a case, which may be another run's."""
        place = "(article_no, start_char, end_char)"
        [(number,)] = self._reader.query(
            f"SELECT count(*) FROM cases WHERE {self._where} AND {self._run.case_range} "
            f"AND case_id IN (SELECT case_id FROM counted WHERE {SHOWS[show]}) AND "
            f"({place}, case_id) < (SELECT ({place}, if({self._run.case_range}, case_id, 0)) "
            f"FROM case_traits WHERE case_id = {case_id})"
        ).rows
        return int(number)

    def lines(self, show: str, group: str) -> Result:
        """A line for each mention, or for each `group` of them by text or by pair of entities."""
        rows = replace(self._reader.query(self._query(show, group)), sql=self.sql(show, group))
        caveats = [f"this list is {self.missing}."] if self.missing else []
        return answer(self._reader, self._run.selection, rows, caveats=caveats)

    def page(self, show: str, start: int, size: int) -> Result:
        query = self._query(show, "none", _COLUMNS.replace("context", "text_before, text_after"))
        return self._reader.query(f"{query} LIMIT {size} OFFSET {start}")

    def sql(self, show: str, group: str) -> str:
        """It names the run in one place, and is right for any other that is written there."""
        cases = _judged(self._reader, Selection(), self._subject)
        if self.missing:
            cases += (
                f"\n    -- For this experiment, the list is {' '.join(self.missing.split())}."
                f"\n    AND case_id NOT IN (SELECT case_id FROM cases WHERE {self._run.condition})"
            )
        query = self._query(show, group, is_shown=True)
        return f"WITH counted AS (\n    {cases}\n)\n{query}"

    def _query(self, show: str, group: str, columns: str = _COLUMNS, is_shown: bool = False) -> str:
        where = self._where if is_shown else f"{self._where} AND {self._run.case_range}"
        lines = (
            f"FROM cases_in_context\nWHERE {where}\n"
            f"    AND case_id IN (SELECT case_id FROM counted WHERE {SHOWS[show]})\n"
        )
        if group == "none":
            return f"SELECT {columns}\n{lines}ORDER BY article_no, start_char, end_char, case_id"
        selected = f"count(*) AS mentions, {_GROUPS[group]}"
        return f"SELECT {selected}\n{lines}GROUP BY ALL\nORDER BY mentions DESC, 2, 3"


def counted(reader: Reader, runs: Sequence[Experiment], subject: Subject) -> str:
    """A query for the cases that the runs' cells count. The view is planned once for all."""
    selection = Selection(runs=[(run.experiment, run.benchmark) for run in runs])
    keys = sorted(run.key for run in runs)
    query = f"{_judged(reader, selection, subject)} AND {id_range(keys[0], keys[-1] + 1)}"
    query += f" AND derived.run_of(case_id) IN {keys}" * (len(keys) > 1)
    if subject.draft is None:
        return query
    flags = ["is_error", *(_VERDICTS.values() if subject.kind == "slice" else ())]
    types = {"case_id": "BIGINT"} | dict.fromkeys(flags, "BOOLEAN")
    return fetched(subject.draft.sandboxed, query, types)


def _judged(reader: Reader, selection: Selection, subject: Subject) -> str:
    """The subject's cases, of the selected runs at least. The query ends in a condition."""
    if subject.kind == "category" and subject.draft:
        own = f"SELECT case_id, is_error FROM category_cases WHERE category = '{NAME}'"
        return subject.draft.query(own)
    if subject.kind == "category":
        return f"SELECT case_id, is_error\n    FROM {_category(reader, subject.name)}"
    if subject.kind == "rank":
        is_error, is_counted = _RANKED.get(subject.name) or (
            f"(true_rank <= {int(subject.name)}) IS NOT TRUE",
            "is_known",
        )
        source = f"ranked_labels WHERE {is_counted}"
        return f"SELECT case_id, {is_error} AS is_error\n    FROM {source}"
    if subject.kind == "slice":
        steps = listing(subject.value)
        if subject.draft:
            sliced = subject.draft.sliced(reader, selection, "FROM sliced_cases", **steps)
        else:
            sliced = cases_query(reader, selection, subject.name, subject.train, **steps)
        source = f"({sliced}) WHERE slice = {literal(subject.value)}"
    else:
        source = _JUDGED[subject.kind].format(literal(subject.name))
    return (
        "SELECT case_id, is_tp, is_fp, is_fn, is_fp OR is_fn AS is_error\n"
        f"    FROM {source} AND (is_tp OR is_fp OR is_fn)"
    )


def categories(reader: Reader) -> Result:
    return reader.shared("FROM categories ORDER BY position")


def missing_need(reader: Reader, run: Experiment, subject: Subject) -> str | None:
    """Why the subject is not available for this run, if it is not."""
    if subject.draft:
        return subject.draft.missing(reader, run.selection)
    if subject.kind == "slice":
        return why_not_sliced(reader, run.selection, subject.name, subject.train)
    if subject.kind == "rank" and subject.name != "labels":
        figure = {"any": "retrieved", "retrieved": "accuracy_if_retrieved"}.get(subject.name, "mrr")
        query = f"SELECT note FROM ranking_scores WHERE {figure} IS NULL AND {run.condition}"
        return next((note for (note,) in reader.query(query).rows), None)
    # The errors of a disjoint group are listed even if they have no category.
    if subject.kind == "category" and (
        named := {
            row["category"]
            for row in categories(reader)
            if subject.name in (row["category"], None if row["is_disjoint"] else row["error_group"])
        }
    ):
        gaps = reader.shared("FROM unavailable_categories")
        rows = [r for r in gaps if r["category"] in named and r["experiment_key"] == run.key]
        return min(row["note"] for row in rows) if len(rows) == len(named) else None
    rows = [] if subject in _OF_SPANS_ALONE else list(reader.shared("FROM withheld_runs"))
    return next((row["note"] for row in rows if row["experiment_key"] == run.key), None)


def error_categories(reader: Reader, batch: int) -> Result:
    """Of a whole batch of runs, which costs little more than one."""
    cases = id_range(batch * RUNS_A_BATCH, (batch + 1) * RUNS_A_BATCH)

    def look_up(view: str) -> Result:
        columns = "case_id, category, derived.run_of(case_id) AS experiment_key"
        errors = f"SELECT {columns} FROM {view} WHERE is_error AND {cases}"
        return reader.query(composed("FROM packed_categories", shown_errors=errors))

    # One of the user's categories may fail. The results say so.
    with suppress(QueryError):
        return look_up("category_cases")
    return look_up("builtin_category_rows")


def categories_by_case(of_batch: Result, run: Experiment) -> dict[int, list[str]]:
    packed = dict(of_batch.rows).get(run.key, "{}")
    return {int(case_id): names for case_id, names in json.loads(packed).items()}


def _category(reader: Reader, name: str) -> str:
    for row in categories(reader):
        if row["category"] == name:
            # Its own view spares planning all the others.
            is_own = row["error_group"] == "custom"
            return (
                f"category_cases WHERE category = {literal(name)}"
                if is_own
                else f"{name} WHERE true"
            )
    if name == "uncategorised":
        return "(SELECT *, true AS is_error FROM errors) WHERE category = 'uncategorised'"
    if name in ("undetected", "false_detection", "wrong_disambiguation"):
        return f"error_group_cases WHERE error_group = {literal(name)}"
    return (
        "(SELECT error_group, case_id, bool_or(is_error) AS is_error FROM category_cases "
        f"GROUP BY ALL) WHERE error_group = {literal(name)}"
    )


def narrowed_by(narrowing: Iterable[tuple[str, str]]) -> str:
    """A condition on cases."""
    return " AND ".join(["true", *(_narrowed(*pair) for pair in narrowing)])


def _narrowed(name: str, value: str) -> str:
    if name == "confidence":
        return f"(confidence < {literal(value)}::DOUBLE) IS NOT TRUE"
    if name == "search":
        return f"contains(lower({_SEARCHED}), lower({literal(value.strip())}))"
    return f"{KEYS[name]} = {literal(value)}"
