-- The cases that the main error categories take: roots that count and cases without a label,
-- unless they are coreference.
-- Grain: one row per case_id.
CREATE VIEW entity_cases AS
SELECT * FROM case_traits
WHERE is_categorised AND NOT is_coreference;
