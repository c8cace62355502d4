-- Every FP and FN in its context, with the one disjoint category that it has.
-- Grain: one row per case_id.
CREATE VIEW errors AS
WITH categorised AS (
    SELECT case_id, error_group, category
    FROM builtin_category_rows
    WHERE is_disjoint AND is_error
)

SELECT
    cases_in_context.* EXCLUDE (text_before, text_after),
    coalesce(categorised.error_group, 'uncategorised') AS error_group,
    coalesce(categorised.category, 'uncategorised') AS category
FROM cases_in_context
LEFT JOIN categorised USING (case_id)
WHERE cases_in_context.is_fp OR cases_in_context.is_fn;
