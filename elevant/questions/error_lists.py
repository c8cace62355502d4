"""The lists behind a resolver's counts, and behind those of a linker's clusters."""

from elevant.core.result import Result
from elevant.questions.answer import answer
from elevant.questions.coreference import Kind, errors_query
from elevant.questions.experiments import Experiment
from elevant.questions.slices import document_slice_query, listing
from elevant.store.connection import literal
from elevant.store.reader import Reader


def resolver_links(
    reader: Reader,
    run: Experiment,
    tree: str | None,
    category: str | None,
    kind: Kind | None,
    anaphor: str | None,
    search: str | None,
    slicing: str | None,
    value: str | None,
) -> Result:
    """The list of `elevant errors`, narrowed to a type of anaphor, a text and a slice."""
    sql = errors_query(reader, run.selection, category, kind, tree)
    if anaphor:
        sql = f"FROM ({sql})\nWHERE anaphor_type = {literal(anaphor)}"
    if slicing:
        sliced = document_slice_query(reader, run.selection, slicing, **listing(value or ""))
        within = f"SELECT article_id FROM ({sliced}) WHERE slice = {literal(value or '')}"
        # The join would lose the order, which is that of the documents.
        numbered = f"SELECT *, row_number() OVER () AS line FROM ({sql})"
        sql = f"SELECT * EXCLUDE (line) FROM ({numbered})\nWHERE article_id IN ({within})"
        sql += "\nORDER BY line"
    if search:
        text = "lower(anaphor || chr(10) || antecedent)"
        sql = f"FROM ({sql})\nWHERE contains({text}, lower({literal(search.strip())}))"
    return answer(
        reader, run.selection, sql, "errors", task="coreference", of_errors=True, tree=tree
    )


def resolver_mentions(reader: Reader, run: Experiment, view: str, by: str, name: str) -> Result:
    sql = (
        "SELECT found.*, concat(text_before, '[', found.text, ']', text_after) AS context\n"
        f"FROM (FROM {view} WHERE {run.condition} AND {by} = {literal(name)}) AS found\n"
        "JOIN coref_mentions USING (mention_id)\nORDER BY mention_id"
    )
    return answer(reader, run.selection, sql, task="coreference")


def cluster_causes(reader: Reader, run: Experiment) -> Result:
    counted = "SELECT scope, cause, count(*) AS errors FROM cluster_errors"
    return reader.query(f"{counted} WHERE {run.condition} GROUP BY ALL")


def cluster_links(reader: Reader, run: Experiment, scope: str, cause: str) -> Result:
    sql = (
        "SELECT cluster_errors.*, earlier.name AS antecedent_name, later.name AS anaphor_name\n"
        "FROM cluster_errors\n"
        "LEFT JOIN entities AS earlier ON earlier.entity_id = antecedent_entity\n"
        "LEFT JOIN entities AS later ON later.entity_id = anaphor_entity\n"
        f"WHERE {run.condition} AND scope = {literal(scope)} "
        f"AND cause = {literal(cause)}\nORDER BY entity_name, entity, case_id"
    )
    return answer(reader, run.selection, sql)
