-- The mentions that were detected and then linked rightly or wrongly.
-- Grain: one row per case_id.
CREATE VIEW disambiguations AS
SELECT *, NOT is_tp AS is_wrong
FROM entity_cases
WHERE is_tp OR (is_fp AND is_fn);
