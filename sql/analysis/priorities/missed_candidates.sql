-- The errors on labels that were detected, but whose entity was no candidate.
-- Grain: one row per case_id.
SELECT errors.*
FROM errors
INNER JOIN candidate_cases USING (case_id)
WHERE candidate_cases.is_detected AND NOT candidate_cases.is_among_candidates;
