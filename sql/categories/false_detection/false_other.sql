-- Any other prediction that matches no label. Out of the words that are not lowercased.
-- Example: [Yesterday] it rained. It has no label; the song is predicted.
-- Needs: text
CREATE VIEW false_other AS
SELECT case_id, TRUE AS is_error
FROM entity_cases
WHERE is_detection_fp AND NOT (fits_false_lowercased OR fits_unknown_label OR fits_wrong_span);

CREATE VIEW false_other_total AS
SELECT experiment, benchmark, capitalised_words AS total
FROM experiment_words;
