-- Which labels of a tree count. Children are an alternative reading of their parent's span, so
-- one reading is scored: the outermost that is right, else the one that the system went for.
-- Grain: one row per case_id whose label is in a tree with a root and children.
CREATE TEMP TABLE tree_members AS
WITH places AS (
    SELECT benchmark_key, label_no, root_no, parent_no FROM lineage
    UNION
    SELECT benchmark_key, root_no AS label_no, root_no, NULL FROM lineage
),

-- A label is hit if it is right, or is a child with a prediction that is not just its parent's.
members AS (
    SELECT
        pairs.case_id,
        pairs.experiment_key,
        pairs.benchmark_key,
        pairs.label_no,
        places.root_no,
        places.parent_no,
        pairs.is_right,
        pairs.is_optional,
        pairs.prediction_no IS NOT NULL AS has_prediction,
        pairs.is_right OR (
            pairs.prediction_no IS NOT NULL
            AND places.parent_no IS NOT NULL
            AND (own.wide_start != parent.wide_start OR own.wide_end != parent.wide_end)
        ) AS is_hit
    FROM pairs
    INNER JOIN places USING (benchmark_key, label_no)
    INNER JOIN batch_labels AS own USING (benchmark_key, label_no)
    LEFT JOIN batch_labels AS parent
        ON places.benchmark_key = parent.benchmark_key AND places.parent_no = parent.label_no
),

from_above AS (
    SELECT
        members.experiment_key,
        lineage.label_no,
        bool_or(members.is_right) AS has_right_ancestor
    FROM members
    INNER JOIN lineage
        ON members.benchmark_key = lineage.benchmark_key AND members.label_no = lineage.ancestor_no
    GROUP BY ALL
),

from_below AS (
    SELECT
        members.experiment_key,
        lineage.ancestor_no AS label_no,
        bool_or(members.is_hit) AS has_hit_descendant,
        bool_or(NOT members.is_optional) AS has_required_descendant
    FROM members
    INNER JOIN lineage USING (benchmark_key, label_no)
    GROUP BY ALL
)

SELECT
    members.case_id,
    members.case_id - members.label_no + members.root_no AS root_case_id,
    from_above.has_right_ancestor IS NOT TRUE AND (
        members.is_right
        OR (
            from_below.has_hit_descendant IS NOT TRUE
            AND (
                members.parent_no IS NULL
                OR members.is_hit
                -- Nothing is hit at or below this label, so the hit is on a sibling's side.
                OR (NOT members.has_prediction AND below_parent.has_hit_descendant)
            )
        )
    ) AS counts,
    -- Skipping an optional root would skip the required labels inside it as well.
    members.parent_no IS NULL
    AND NOT members.has_prediction
    AND from_below.has_required_descendant AS is_required_by_descendant
FROM members
LEFT JOIN from_above USING (experiment_key, label_no)
LEFT JOIN from_below USING (experiment_key, label_no)
LEFT JOIN from_below AS below_parent
    ON
        members.experiment_key = below_parent.experiment_key
        AND members.parent_no = below_parent.label_no;
