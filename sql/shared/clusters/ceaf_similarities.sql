-- What each pair of overlapping clusters would add to CEAF's numerators.
-- Reads a table of cluster_overlaps.
-- Grain: one row per (unit, part, metric, key_cluster_no, response_cluster_no).
CREATE MACRO derived.ceaf_similarities(overlaps_table) AS TABLE
    SELECT
        unit,
        part,
        unnest(['ceafm', 'ceafe']) AS metric,
        cluster_no AS key_cluster_no,
        twin_cluster_no AS response_cluster_no,
        unnest([shared, 2 * shared / (size + twin_size)]) AS similarity
    FROM query_table(overlaps_table)
    WHERE side = 'key' AND twin_cluster_no IS NOT NULL;
