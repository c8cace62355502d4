-- Each nested label with each of its ancestors. The walk starts at the roots, so a label whose
-- parent is missing, or that lies on a cycle, is never reached and never counts.
-- Grain: one row per (benchmark_key, label_no, ancestor_no).
CREATE TEMP TABLE lineage AS
WITH RECURSIVE edges AS (
    SELECT
        child.benchmark_key,
        child.label_no,
        parent.label_no AS parent_no,
        NOT parent.is_nested AS parent_is_root
    FROM batch_labels AS child
    INNER JOIN batch_labels AS parent
        ON
            child.benchmark_key = parent.benchmark_key
            AND child.article_no = parent.article_no
            AND child.parent_id = parent.label_id
),

paths AS (
    SELECT benchmark_key, label_no, [parent_no] AS ancestors
    FROM edges
    WHERE parent_is_root
    UNION ALL
    SELECT edges.benchmark_key, edges.label_no, list_append(paths.ancestors, edges.parent_no)
    FROM paths
    INNER JOIN edges
        ON paths.benchmark_key = edges.benchmark_key AND paths.label_no = edges.parent_no
)

SELECT
    benchmark_key,
    label_no,
    ancestors[1] AS root_no,
    ancestors[-1] AS parent_no,
    unnest(ancestors) AS ancestor_no
FROM paths;
