-- The links that a resolver misses (recall) or gets wrong (precision), under the default trees.
-- Grain: one row per error_id.
CREATE VIEW coref_errors AS
SELECT * EXCLUDE (is_default, is_error)
FROM coref_edges
-- Naming the trees spares running the others.
WHERE is_default AND is_error AND tree IN ('accessibility', 'system_output');
