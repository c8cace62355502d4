-- Any other mention that was not detected. Out of the mentions that are not lowercased.
-- Example: The train stops in [Basel]. Nothing is predicted.
-- Needs: text
CREATE VIEW undetected_other AS
SELECT case_id, is_detection_fn AND NOT overlaps_false_detection AS is_error
FROM required_mentions
WHERE NOT is_lowercased;
