-- Every case that could have shown an error of a category, and whether it did.
-- builtin_category_rows and custom_category_rows are the unions of the categories' own views.
-- Grain: one row per (category, case_id).
CREATE VIEW category_cases AS
SELECT error_group, category, case_id, is_error
FROM builtin_category_rows
UNION ALL
-- A user's view may repeat a case or have no is_error. In the second event any FP or FN is one.
SELECT
    'custom',
    custom.category,
    custom.case_id,
    bool_or(coalesce(custom.is_error, case_traits.is_fp OR case_traits.is_fn))
FROM custom_category_rows AS custom
INNER JOIN case_traits USING (case_id)
GROUP BY custom.category, custom.case_id;
