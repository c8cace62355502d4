"""All that lies behind a table of results, asked for many experiments at once."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from elevant.core.errors import WorkspaceError
from elevant.core.limits import MOST_REPORTED_CHARACTERS, MOST_REPORTED_MENTIONS
from elevant.core.result import Result
from elevant.questions.experiments import Experiment
from elevant.questions.mentions import SHOWS, Subject, counted
from elevant.questions.selection import Selection
from elevant.store.reader import Reader


def cases_behind(
    reader: Reader, runs: Sequence[Experiment], subject: Subject, show: str
) -> dict[int, list[int]]:
    """The cases of one column of the results, by each run's key."""
    query = f"SELECT derived.run_of(case_id), case_id FROM ({counted(reader, runs, subject)})"
    found = defaultdict(list)
    for key, case_id in reader.query(f"{query} WHERE {SHOWS[show]} GROUP BY ALL ORDER BY 2").rows:
        found[key].append(case_id)
    return found


def lines(reader: Reader, run: Experiment, cases: Collection[int]) -> Result:
    return reader.query(
        f"FROM cases_in_context WHERE {run.case_range} AND case_id IN (SELECT unnest(?::BIGINT[])) "
        "ORDER BY article_no, start_char, end_char, case_id",
        [list(cases)],
    )


def check_size(reader: Reader, selection: Selection) -> None:
    """Each experiment has its own copy of its benchmark's texts."""
    [(mentions, characters)] = reader.query(f"""
        WITH chosen AS (FROM derived.all_runs WHERE {selection.condition(reader)})
        SELECT
            (SELECT count(*) FROM derived.cases SEMI JOIN chosen USING (experiment_key))
            + (SELECT count(*) FROM derived.coref_mentions SEMI JOIN chosen USING (experiment_key)),
            (SELECT sum(length(text)) FROM facts.articles JOIN chosen USING (benchmark_key))
    """).rows
    for size, most, noun in (
        (mentions, MOST_REPORTED_MENTIONS, "mentions"),
        (characters or 0, MOST_REPORTED_CHARACTERS, "characters of text"),
    ):
        if size > most:
            raise WorkspaceError(
                f"These experiments have {size:,} {noun} in all, and a report takes {most:,}.",
                "Choose fewer with --benchmark and --experiment, or add --no-texts.",
            )
