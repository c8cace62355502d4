-- Which rules for wrong disambiguations each case fits. The categories put them in order.
-- A right link fits a rule if it faced the same trap, a wrong one only if it also fell into it.
-- Grain: one row per case_id with a label and a prediction, on a benchmark with texts.
CREATE TEMP TABLE disambiguation_traits AS
SELECT
    pairs.case_id,
    demonyms.text IS NOT NULL
    AND type_list.has_locations
    AND (truth.is_location OR truth.is_population OR truth.is_languoid) AS fits_demonym,

    pairs.true_status = 'known'
    AND NOT (truth.is_location OR truth.is_person OR truth.is_population)
    AND top_entities.has_location
    AND (pairs.is_right OR predicted.is_location) AS fits_metonymy,

    pairs.true_status = 'known'
    AND contains(pairs.true_name, ' ')
    AND contains(pairs.true_name, pairs.text)
    AND pairs.true_name != pairs.text AS fits_partial_name,

    top_entities.text IS NOT NULL
    AND list_contains(top_entities.entity_ids, pairs.true_entity) IS NOT TRUE
    AND (pairs.is_right OR list_contains(top_entities.entity_ids, pairs.predicted_entity))
        AS fits_rare
FROM pairs
CROSS JOIN derived.type_list
LEFT JOIN knowledge.demonyms USING (text)
LEFT JOIN top_entities USING (text)
LEFT JOIN batch_entities AS truth ON pairs.true_entity = truth.entity_id
LEFT JOIN batch_entities AS predicted ON pairs.predicted_entity = predicted.entity_id
-- Without the articles' texts no rule is available, even where a file gives the mentions' own.
ANTI JOIN facts.articles ON pairs.benchmark_key = articles.benchmark_key AND articles.text IS NULL
WHERE pairs.label_no IS NOT NULL AND pairs.prediction_no IS NOT NULL;
