-- What each pair of overlapping clusters would add to CEAF's numerators.
-- Grain: one row per (unit, metric, key_cluster_no, response_cluster_no).
CREATE MACRO derived.ceaf_similarities(members) AS TABLE
    SELECT
        unit,
        unnest(['ceafm', 'ceafe']) AS metric,
        cluster_no AS key_cluster_no,
        twin_cluster_no AS response_cluster_no,
        unnest([shared, 2 * shared / (size + twin_size)]) AS similarity
    FROM derived.cluster_overlaps(members)
    WHERE side = 'key';
