-- The mentions that a system had to detect: the "out of" of the undetected group.
-- Grain: one row per case_id.
CREATE VIEW required_mentions AS
SELECT * FROM entity_cases
WHERE is_detection_tp OR is_detection_fn;
