"""The one step that SQL cannot do: the one-to-one pairing with the largest total similarity."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from elevant.storage.connection import Connection, scalar

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Array = NDArray[Any]

#: A connected group with more cells than this is solved as a sparse problem, to bound memory.
LARGEST_MATRIX = 4_000_000


def keep_best_pairs(connection: Connection, table: str, left: str, right: str) -> None:
    """Delete the other rows of a table of candidates, which has a positive `similarity`.

    `left` and `right` list the columns that identify the two things that a row would pair.
    """
    if scalar(connection, f"SELECT 1 FROM {table} LIMIT 1") is None:
        return
    rivals = connection.sql(f"""
        SELECT
            rowid,
            dense_rank() OVER (ORDER BY {left}) - 1 AS left_no,
            dense_rank() OVER (ORDER BY {right}) - 1 AS right_no,
            similarity::DOUBLE AS similarity
        FROM (
            SELECT rowid, * FROM {table}
            QUALIFY count(*) OVER (PARTITION BY {left}) + count(*) OVER (PARTITION BY {right}) > 2
        )
        ORDER BY left_no, right_no
    """).fetchnumpy()
    if len(rivals["rowid"]):
        is_chosen = best_pairs(rivals["left_no"], rivals["right_no"], rivals["similarity"])
        # One string binds many times faster than a list of numbers.
        losers = ",".join(map(str, rivals["rowid"][~is_chosen].tolist()))
        connection.execute(
            f"DELETE FROM {table} WHERE rowid IN (SELECT unnest('[{losers}]'::BIGINT[]))"
        )


def best_pairs(left: "Array", right: "Array", similarity: "Array") -> "Array":
    """For each edge of a bipartite graph, whether it is in the best matching."""
    import numpy as np
    from scipy.optimize import linear_sum_assignment

    is_chosen = np.zeros(len(left), dtype=bool)
    for edges in _connected_groups(left, right):
        rows = np.unique(left[edges], return_inverse=True)[1]
        columns = np.unique(right[edges], return_inverse=True)[1]
        shape = int(rows.max()) + 1, int(columns.max()) + 1
        if shape[0] * shape[1] > LARGEST_MATRIX:
            is_chosen[edges] = _by_linear_program(rows, columns + shape[0], similarity[edges])
            continue
        matrix = np.zeros(shape)
        matrix[rows, columns] = similarity[edges]
        partners = np.full(shape[0], -1)
        chosen_rows, chosen_columns = linear_sum_assignment(matrix, maximize=True)
        partners[chosen_rows] = chosen_columns
        is_chosen[edges] = partners[rows] == columns
    return is_chosen


def _connected_groups(left: "Array", right: "Array") -> Iterator["Array"]:
    import numpy as np
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    offset = left.max() + 1
    nodes = offset + right.max() + 1
    graph = coo_array((np.ones(len(left)), (left, right + offset)), shape=(nodes, nodes))
    groups = connected_components(graph, directed=False)[1][left]
    order = np.argsort(groups, kind="stable")
    yield from np.split(order, np.flatnonzero(np.diff(groups[order])) + 1)


def _by_linear_program(left: "Array", right: "Array", similarity: "Array") -> "Array":
    """Every corner of the polytope of a bipartite graph's matchings is a matching."""
    import numpy as np
    from scipy.optimize import linprog
    from scipy.sparse import coo_array

    edges = np.tile(np.arange(len(left)), 2)
    incidence = coo_array((np.ones(len(edges)), (np.concatenate([left, right]), edges)))
    solution = linprog(
        -similarity,
        A_ub=incidence,
        b_ub=np.ones(incidence.shape[0]),
        method="highs-ds",
        options={"dual_feasibility_tolerance": 1e-10},
    )
    is_chosen: Array = solution.x > 0.5
    return is_chosen
