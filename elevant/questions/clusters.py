"""The question `clusters`: a linker's output as a clustering of its mentions."""

from dataclasses import replace

from elevant.core.result import Result
from elevant.questions.answer import answer
from elevant.questions.selection import Selection
from elevant.scoring.coreference import pair_clusters
from elevant.store.connection import literal
from elevant.store.reader import Reader
from elevant.store.sql_files import sql_file


def cluster_scores(reader: Reader, selection: Selection, scope: str | None = None) -> Result:
    """With the metrics that need an assignment too. Nothing is stored."""
    chosen = _chosen(reader, selection, scope)
    reader.connection.execute(f"""
        CREATE OR REPLACE TEMP TABLE chosen_members AS
        SELECT struct_pack(experiment_key, scope) AS unit, part, side, cluster_no, twin_cluster_no
        FROM cluster_members JOIN derived.runs USING (experiment_key)
        WHERE {chosen}
    """)
    pair_clusters(reader.connection, "chosen_members")
    rows = reader.query(sql_file("coref/linker_scores").source)
    notes = [] if len(rows) else ["no linker that fits the filters has a mention."]
    # The assignment is gone with the reader, so the query to pass on is the view's.
    lacking = "-- This lacks the metrics that need an assignment, which SQL cannot solve."
    rows = replace(rows, sql=f"{lacking}\nFROM cluster_scores\nWHERE {chosen}")
    return answer(reader, selection, rows, "figures", notes=notes)


def cluster_errors(reader: Reader, selection: Selection, scope: str | None = None) -> Result:
    """The splits and merges, without the edges that break because a mention is on one side only."""
    rows = reader.query(f"""
        SELECT experiment, benchmark, scope, cause, entity, entity_name, article_id, anaphor,
            anaphor_entity, antecedent_article_id, antecedent, antecedent_entity
        FROM cluster_errors
        WHERE cause IN ('split', 'merged') AND {_chosen(reader, selection, scope)}
        ORDER BY benchmark, experiment, scope, cause DESC, entity, case_id
    """)
    notes = [] if len(rows) else ["no linker that fits the filters has such an error."]
    return answer(reader, selection, rows, notes=notes)


def _chosen(reader: Reader, selection: Selection, scope: str | None) -> str:
    return selection.condition(reader) + (f" AND scope = {literal(scope)}" if scope else "")
