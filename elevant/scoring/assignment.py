"""The one step that SQL cannot do: the one-to-one pairing with the largest total similarity."""

from collections.abc import Sequence

from elevant.store.connection import Connection, scalar


def keep_best_pairs(connection: Connection, table: str, left: str, right: str) -> None:
    """Delete the other rows of a table of candidates, which has a positive `similarity`.

    `left` and `right` list the columns that identify the two things that a row would pair.
    """
    if scalar(connection, f"SELECT 1 FROM {table} LIMIT 1") is None:
        return
    rivals = connection.execute(f"""
        SELECT
            similarity::DOUBLE,
            2 * dense_rank() OVER (ORDER BY {left}) - 2 AS left_no,
            2 * dense_rank() OVER (ORDER BY {right}) - 1 AS right_no,
            rowid
        FROM {table}
        WHERE ({left}) IN (SELECT {left} FROM {table} GROUP BY ALL HAVING count(*) > 1)
            OR ({right}) IN (SELECT {right} FROM {table} GROUP BY ALL HAVING count(*) > 1)
        ORDER BY left_no, right_no
    """).fetchall()
    if rivals:
        *edges, rows = zip(*rivals, strict=True)
        losers = [row for row, wins in zip(rows, best_matching(*edges), strict=True) if not wins]
        # One string binds many times faster than a list of numbers.
        connection.execute(
            f"DELETE FROM {table} WHERE rowid IN (SELECT unnest('{losers}'::BIGINT[]))"
        )


def best_matching(
    similarity: Sequence[float], left: Sequence[int], right: Sequence[int]
) -> list[bool]:
    """Which edges of a bipartite graph to take. No number is both in `left` and in `right`.

    This is a linear program, since every corner of the polytope of matchings is a matching. It
    needs no matrix of all pairs, which would not fit for a large document.
    """
    import highspy

    solver = highspy.Highs()  # type: ignore[no-untyped-call]
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("solver", "simplex")
    solver.setOptionValue("dual_feasibility_tolerance", 1e-10)
    edges, nodes = len(similarity), max(*left, *right) + 1
    solver.addRows(nodes, [0] * nodes, [1] * nodes, 0, [], [], [])
    costs, starts = [-value for value in similarity], list(range(0, 2 * edges, 2))
    ends = [node for pair in zip(left, right, strict=True) for node in pair]
    solver.addCols(edges, costs, [0] * edges, [1] * edges, len(ends), starts, ends, [1] * len(ends))
    solver.run()
    if (status := solver.getModelStatus()) != highspy.HighsModelStatus.kOptimal:
        raise ArithmeticError(f"HiGHS found no best matching: {status}")
    return [value > 0.5 for value in solver.getSolution().col_value]
