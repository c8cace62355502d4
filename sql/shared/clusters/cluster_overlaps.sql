-- How many mentions each cluster shares with each cluster of the other side.
-- The table named by members has a row for each mention, with its unit (a document, as a rule),
-- side, cluster_no and twin_cluster_no, which is NULL if the other side lacks the mention.
-- Grain: one row per (unit, side, cluster_no, twin_cluster_no).
CREATE MACRO derived.cluster_overlaps(members) AS TABLE
    WITH pieces AS (
        SELECT
            unit,
            side,
            cluster_no,
            twin_cluster_no,
            count(*) AS shared,
            sum(count(*)) OVER (PARTITION BY unit, side, cluster_no)::bigint AS size
        FROM query_table(members)
        GROUP BY unit, side, cluster_no, twin_cluster_no
    )

    SELECT pieces.*, twin.size AS twin_size
    FROM pieces
    INNER JOIN pieces AS twin
        ON
            pieces.unit = twin.unit AND pieces.side <> twin.side
            AND pieces.twin_cluster_no = twin.cluster_no
            AND pieces.cluster_no = twin.twin_cluster_no;
