-- Every case that could have shown an error of the three main groups, and whether it did.
-- False detections are out of words, so only the errors are here.
-- Grain: one row per (error_group, case_id).
CREATE VIEW error_group_cases AS
SELECT 'undetected' AS error_group, experiment_key, case_id, is_detection_fn AS is_error
FROM required_mentions
UNION ALL
SELECT 'false_detection', experiment_key, case_id, TRUE
FROM entity_cases
WHERE is_detection_fp
UNION ALL
SELECT 'wrong_disambiguation', experiment_key, case_id, is_wrong
FROM disambiguations;
