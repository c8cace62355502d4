-- A lowercased text was linked that overlaps no label. Out of the lowercased words.
-- Example: They sold the [house]. It has no label, but is linked.
-- Needs: text
CREATE VIEW false_lowercased AS
SELECT case_id, TRUE AS is_error
FROM entity_cases
WHERE fits_false_lowercased;

CREATE VIEW false_lowercased_total AS
SELECT experiment, benchmark, lowercased_words AS total
FROM experiment_words;
