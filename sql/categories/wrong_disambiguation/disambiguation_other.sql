-- Any other detected mention that was linked wrongly. Out of the detected mentions that fit none
-- of the group's other rules.
-- Example: [Mercury] is closest to the Sun. The chemical element is predicted.
CREATE VIEW disambiguation_other AS
SELECT case_id, is_wrong AS is_error
FROM disambiguations
WHERE NOT (fits_demonym OR fits_metonymy OR fits_partial_name OR fits_rare);
