-- A mention was not detected, but a false detection overlaps it without lying inside it. Out of
-- the mentions that are not lowercased.
-- Example: Chancellor [Merkel] spoke. "Chancellor Merkel" is predicted.
-- Needs: text
CREATE VIEW undetected_partial_overlap AS
SELECT
    case_id,
    is_detection_fn AND overlaps_false_detection AND NOT contains_false_detection AS is_error
FROM required_mentions
WHERE NOT is_lowercased;
