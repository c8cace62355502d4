"""The queries for coreference resolvers' scores and errors."""

from itertools import product
from typing import Literal

from elevant.core.errors import QueryError
from elevant.core.wording import quoted, suggestion
from elevant.questions.queries import composed, selected
from elevant.questions.selection import Selection
from elevant.store.connection import column, literal
from elevant.store.reader import Reader

Kind = Literal["recall", "precision"]

ERROR_COLUMNS = (
    "error_id, experiment, benchmark, article_id, kind, tree, anaphor, antecedent, anaphor_start, "
    "anaphor_end, antecedent_start, antecedent_end, anaphor_type, antecedent_type, "
    "sentence_distance, context, antecedent_context, rules, score, category"
)
ERROR_ORDER = "benchmark, experiment, article_no, anaphor_start, anaphor_end, kind DESC, error_id"

_TYPES = ("NAM", "NOM", "PRO", "DEM", "VRB")
_OWN_CATEGORIES = (
    "SELECT experiment, benchmark, 'custom' AS kind, category, errors, total AS maximum, rate "
    "FROM coref_category_scores SEMI JOIN chosen USING (experiment, benchmark)"
)
_BY_KIND = (
    "ORDER BY benchmark, experiment, kind DESC, "
    "sum(errors) OVER (PARTITION BY benchmark, kind, category) DESC, category"
)
#: What `results --by` offers.
BREAKDOWNS = {
    None: "FROM coref_scores SEMI JOIN chosen USING (experiment, benchmark) "
    "ORDER BY benchmark, experiment, derived.metric_position(metric)",
    "type": f"FROM type_pair_counts {_BY_KIND}",
    "category": f"FROM (FROM type_pair_counts UNION ALL BY NAME {_OWN_CATEGORIES}) {_BY_KIND}",
    "error-type": "SELECT experiment, benchmark, error_type, count(*) AS errors "
    "FROM coref_error_types SEMI JOIN chosen USING (experiment, benchmark) "
    "GROUP BY ALL ORDER BY benchmark, experiment, error_type",
}


def resolvers_query(
    reader: Reader, selection: Selection, query: str, tree: str | None = None
) -> str:
    chosen = selected(reader, selection, "coreference")
    return composed(query, chosen=chosen, tree_edges=tree_edges(reader, tree))


def errors_query(
    reader: Reader,
    selection: Selection,
    category: str | None = None,
    kind: Kind | None = None,
    tree: str | None = None,
) -> str:
    """`category` is a pair of types such as PRO-NAM, a kind, or one of the user's."""
    conditions = " AND ".join(category_condition(reader, name, tree) for name in (category, kind))
    query = f"SELECT {ERROR_COLUMNS} FROM resolver_errors WHERE {conditions} ORDER BY {ERROR_ORDER}"
    return resolvers_query(reader, selection, query, tree)


def scored_metrics(reader: Reader) -> list[str]:
    """Those that some resolver has. MOR and the zero score need a CorefUD benchmark."""
    return column(reader.connection, "SELECT DISTINCT metric FROM coref_scores")


def own_categories(reader: Reader) -> list[str]:
    return column(reader.connection, "SELECT category FROM coref_categories ORDER BY ALL")


def is_category(reader: Reader, name: str) -> bool:
    return name in _known_categories(reader)


def category_condition(reader: Reader, category: str | None, tree: str | None = None) -> str:
    if category is None:
        return "true"
    if category in own_categories(reader):
        if tree is not None:
            problem = f"The category {category} is made of the default trees' errors."
            raise QueryError(problem, "Leave out --tree.")
        members = (
            f"SELECT error_id FROM coref_error_categories WHERE category = {literal(category)}"
        )
        return f"error_id IN ({members})"
    if not is_category(reader, category):
        problem = f"There is no coreference category {quoted(category)}."
        hint = suggestion(category.upper(), _known_categories(reader))
        if reader.query("FROM coref_error_types WHERE error_type = ? LIMIT 1", [category]).rows:
            query = f"FROM coref_error_types WHERE error_type = {literal(category)}"
            hint = f'It is an error type. List those errors with `elevant sql "{query}"`.'
        raise QueryError(problem, hint)
    return f"{literal(category)} IN (category, kind)"


def tree_edges(reader: Reader, tree: str | None) -> str:
    if tree is None:
        # Naming the trees spares running the others.
        return "FROM coref_edges WHERE is_default AND tree IN ('accessibility', 'system_output')"
    trees = column(reader.connection, "SELECT tree FROM coref_trees")
    if tree not in trees:
        raise QueryError(f"There is no tree {quoted(tree)}.", suggestion(tree, trees))
    return f"FROM coref_edges WHERE tree = {literal(tree)}"


def _known_categories(reader: Reader) -> list[str]:
    pairs = map("-".join, product(_TYPES, repeat=2))
    return [*pairs, "untyped", "recall", "precision", *own_categories(reader)]
