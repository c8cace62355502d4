-- How many mentions each cluster shares with each cluster of the other side.
-- The table named by members has a row for each mention, with its unit (a document, as a rule),
-- side, cluster_no and twin_cluster_no, which is NULL if the other side lacks the mention. A unit
-- may have parts, such as articles, which no cluster and no pair of mentions reaches across.
-- Grain: one row per (unit, part, side, cluster_no, twin_cluster_no).
CREATE MACRO derived.cluster_overlaps(members) AS TABLE
    WITH pieces AS (
        SELECT unit, part, side, cluster_no, twin_cluster_no, count(*) AS shared
        FROM query_table(members)
        GROUP BY unit, part, side, cluster_no, twin_cluster_no
    ),

    clusters AS (
        SELECT unit, part, side, cluster_no, sum(shared)::bigint AS size
        FROM pieces
        GROUP BY unit, part, side, cluster_no
    )

    SELECT pieces.*, own.size, twin.size AS twin_size
    FROM pieces
    INNER JOIN clusters AS own USING (unit, part, side, cluster_no)
    LEFT JOIN clusters AS twin
        ON
            pieces.unit = twin.unit AND pieces.part = twin.part
            AND (pieces.side = 'key') = (twin.side = 'response')
            AND pieces.twin_cluster_no = twin.cluster_no;
