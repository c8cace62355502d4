-- The cases of the built-in categories and of the user's, whether these are available or not.
-- Grain: one row per (category, case_id).
CREATE VIEW all_category_rows AS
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
GROUP BY custom.category, custom.case_id;
