-- The categories that an experiment lacks something for, and what that is.
-- Grain: one row per (experiment_key, category) that is not available.
CREATE VIEW derived.unavailable_categories AS
SELECT
    missing_needs.experiment_key,
    category_needs.category,
    -- What the KB lacks comes last, so that "a KB with" is said once.
    'not available: needs '
    || regexp_replace(
        string_agg(
            missing_needs.wanted,
            ' and ' ORDER BY starts_with(missing_needs.wanted, 'a KB'), missing_needs.need
        ),
        '(a KB with .*) a KB with',
        '\1'
    ) AS note
FROM derived.category_needs
INNER JOIN derived.missing_needs USING (need)
GROUP BY ALL;
