-- Every case that could have shown an error of a category, and whether it did.
-- A category that is not available for an experiment has none of its cases.
-- Grain: one row per (category, case_id).
CREATE VIEW category_cases AS
WITH all_rows AS (
    SELECT error_group, category, case_id, is_error FROM builtin_category_rows
    UNION ALL
    -- A user's view may repeat a case, or have no is_error. Then any FP or FN is one.
    SELECT
        'custom',
        custom.category,
        custom.case_id,
        bool_or(coalesce(custom.is_error, case_traits.is_fp OR case_traits.is_fn))
    FROM custom_category_rows AS custom
    INNER JOIN case_traits USING (case_id)
    GROUP BY custom.category, custom.case_id
)

SELECT all_rows.*
FROM all_rows
-- A case_id begins with its experiment's key, which saves a join.
ANTI JOIN derived.unavailable_categories AS unavailable
    ON
        all_rows.case_id // 100000000 = unavailable.experiment_key
        AND all_rows.category = unavailable.category;
