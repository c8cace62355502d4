-- Only a part of a mention was detected. Out of these errors and the other mentions that are not
-- lowercased and contain a space.
-- Example: They met at the [Berlin Wall]. Only "Berlin" is predicted.
-- Needs: text
CREATE VIEW undetected_partially_included AS
SELECT case_id, is_detection_fn AND contains_false_detection AS is_error
FROM required_mentions
WHERE NOT is_lowercased AND (has_space OR (is_detection_fn AND contains_false_detection));
