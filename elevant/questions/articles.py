"""A benchmark's articles, and what is marked in them."""

from collections.abc import Sequence
from typing import NamedTuple

from elevant.core.result import Result
from elevant.questions.experiments import Experiment
from elevant.questions.mentions import SHOWS, Subject, counted, narrowed_by
from elevant.questions.queries import composed
from elevant.store.connection import literal
from elevant.store.reader import Reader

_PLACES = (
    "SELECT experiment_key, case_id, article_id, article_no, start_char, end_char FROM case_traits"
)


class Passage(NamedTuple):
    """Some articles, or the part of one that lies between two offsets."""

    benchmark: str
    numbers: Sequence[int]
    window: tuple[int, int] | None = None

    @property
    def condition(self) -> str:
        # Strings that are not in the text go with its first part.
        start, end = self.window or (0, 0)
        within = f" AND start_char >= {start}" * bool(start) + f" AND start_char < {end}" * bool(
            end
        )
        return f"article_no IN ({', '.join(map(str, self.numbers))}){within}"


def listed(reader: Reader, benchmark: str) -> Result:
    return reader.shared(
        "SELECT article_no, article_id, title, coalesce(length(text), 0) AS length, "
        "text IS NULL AS is_textless, left(text, 60) AS opening "
        f"FROM articles WHERE benchmark = {literal(benchmark)} ORDER BY article_no"
    )


def texts(reader: Reader, passage: Passage) -> Result:
    return reader.query(
        f"FROM articles WHERE benchmark = {literal(passage.benchmark)} AND {passage.condition}"
    )


def scores(reader: Reader, run: Experiment, numbers: Sequence[int]) -> Result:
    where = f"{run.case_range} AND {Passage(run.benchmark, numbers).condition}"
    return _of_cases(reader, "scores_by_article", where)


def worst_first(reader: Reader, run: Experiment) -> Result:
    """The numbers of the articles that have a score."""
    ordered = "SELECT article_no WHERE f1 IS NOT NULL ORDER BY f1, fp + fn DESC, article_no"
    return _of_cases(reader, f"scores_by_article {ordered}", run.case_range)


def differing(reader: Reader, a: Experiment, b: Experiment) -> Result:
    return _of_cases(reader, "differing_cases ORDER BY 1", f"{a.case_range} OR {b.case_range}")


def place_of(reader: Reader, case_id: int) -> Result:
    return reader.query(f"{_PLACES} WHERE case_id = {case_id}")


def places(
    reader: Reader, run: Experiment, subject: Subject, show: str, *narrowing: tuple[str, str]
) -> Result:
    """Where the mentions of a list stand."""
    shown = f"SELECT case_id FROM ({counted(reader, [run], subject)}) WHERE {SHOWS[show]}"
    where = f"{run.case_range} AND case_id IN ({shown}) AND {narrowed_by(narrowing)}"
    return reader.query(f"{_PLACES} WHERE {where}")


def labels(reader: Reader, passage: Passage) -> Result:
    where = f"benchmark = {literal(passage.benchmark)} AND {passage.condition}"
    return reader.query(composed(f"FROM marked_labels WHERE {where} ORDER BY label_no"))


def predictions(reader: Reader, run: Experiment, passage: Passage) -> Result:
    where = f"experiment_key = {run.key} AND {passage.condition}"
    return reader.query(composed(f"FROM marked_predictions WHERE {where} ORDER BY prediction_no"))


def cases(reader: Reader, run: Experiment, passage: Passage) -> Result:
    where = f"{run.case_range} AND {passage.condition}"
    return _of_cases(reader, "marked_cases ORDER BY case_id", where)


def extents(reader: Reader, benchmark: str, runs: Sequence[Experiment], article_no: int) -> Result:
    """The start and end of everything that is marked in an article."""
    keys = ", ".join(["-1", *(str(run.key) for run in runs)])
    return reader.query(
        "SELECT start_char, end_char FROM facts.labels JOIN facts.benchmarks USING (benchmark_key) "
        "WHERE benchmark = $1 AND article_no = $2 UNION SELECT start_char, end_char "
        f"FROM facts.predictions WHERE experiment_key IN ({keys}) AND article_no = $2 "
        "AND start_char IS NOT NULL",
        [benchmark, article_no],
    )


def query(benchmark: str, runs: Sequence[Experiment], ids: Sequence[str]) -> str:
    """What the articles show, from the public views."""
    experiments = ", ".join(literal(run.experiment) for run in runs)
    source = f"cases\nWHERE experiment IN ({experiments}) AND" if runs else "labels\nWHERE"
    where = f"benchmark = {literal(benchmark)} AND article_id IN ({', '.join(map(literal, ids))})"
    return f"SELECT *\nFROM {source} {where}\nORDER BY article_id, start_char, end_char"


def _of_cases(reader: Reader, source: str, where: str) -> Result:
    return reader.query(composed(f"FROM {source}", shown_cases=f"FROM case_traits WHERE {where}"))
