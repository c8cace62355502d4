-- Every coreference error under each of the user's categories that it has.
-- Grain: one row per (category, error_id).
CREATE VIEW coref_error_categories AS
SELECT coref_errors.*, custom.category
FROM custom_coref_rows AS custom
INNER JOIN coref_errors USING (error_id)
WHERE custom.is_error IS NOT FALSE;
