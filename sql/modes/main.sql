-- The stored cases with unknown entities ignored. Every other view is the same in both modes.
-- Grain: one row per case_id.
CREATE VIEW case_traits AS
SELECT * EXCLUDE (unknowns_ignored, unknowns_required), unnest(unknowns_ignored)
FROM derived.cases;
