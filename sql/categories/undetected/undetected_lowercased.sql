-- A lowercased mention was not detected. Out of the lowercased mentions.
-- Example: She plays the [cello]. Nothing is predicted.
-- Needs: text
CREATE VIEW undetected_lowercased AS
SELECT case_id, is_detection_fn AS is_error
FROM required_mentions
WHERE is_lowercased;
