-- Whether each case counts, and which row of verdict_rules applies to it.
-- Grain: one row per case_id.
CREATE TEMP TABLE case_kinds AS
SELECT
    pairs.case_id,
    pairs.is_nested,
    tree_members.root_case_id,
    -- A nested label that is in no tree has lost its parent.
    coalesce(tree_members.counts, NOT pairs.is_nested) AS counts,
    CASE
        WHEN pairs.label_no IS NULL THEN 'none'
        WHEN NOT pairs.is_optional OR tree_members.is_required_by_descendant
            THEN if(pairs.true_status = 'known', 'known', 'unknown')
        WHEN pairs.true_status IN ('known', 'literal') THEN 'optional known'
        ELSE 'optional unknown'
    END AS label_kind,
    CASE
        WHEN pairs.prediction_no IS NULL THEN 'none'
        WHEN pairs.predicted_status != 'known' THEN 'unknown'
        WHEN pairs.is_right OR pairs.true_literal_type = pairs.predicted_literal_type THEN 'same'
        ELSE 'known'
    END AS prediction_kind
FROM pairs
LEFT JOIN tree_members USING (case_id);
