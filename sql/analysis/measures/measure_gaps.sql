-- The spans whose verdicts under a convention are not the standard ones, and why. Their tp, fp and
-- fn are the convention's less the standard's, so they add up to the whole gap.
-- Reads conventions, which must hold the standard measure.
-- Grain: one row per (experiment_key, measure, entities, article_no, start_char, end_char).
WITH compared AS (
    SELECT
        *,
        here['tp'] AS tp,
        here['fp'] AS fp,
        here['fn'] AS fn
    FROM measure_counts
    WHERE here != standard
),

span_cases AS (
    SELECT
        experiment_key,
        article_no,
        start_char,
        end_char,
        bool_or(is_nested OR NOT counts) AS is_in_tree,
        bool_or(is_optional) AS is_optional,
        bool_or(true_status IN ('nil', 'unmapped')) AS has_unknown_label,
        first(true_name ORDER BY case_id) AS true_name,
        first(true_description ORDER BY case_id) AS true_description,
        first(true_entity ORDER BY case_id) AS true_entity,
        first(true_status ORDER BY case_id) AS true_status
    FROM chosen_cases
    GROUP BY experiment_key, article_no, start_char, end_char
),

predicted AS (
    SELECT * FROM batch_predictions
    QUALIFY row_number() OVER (
        PARTITION BY experiment_key, article_no, start_char, end_char ORDER BY entity_id
    ) = 1
)

SELECT
    chosen.experiment,
    chosen.benchmark,
    compared.measure,
    compared.entities,
    articles.article_id,
    derived.real_offset(compared.start_char) AS start_char,
    derived.real_offset(compared.end_char) AS end_char,
    spans.text,
    span_cases.true_entity,
    span_cases.true_name,
    span_cases.true_status,
    predicted.entity_id AS predicted_entity,
    named.name AS predicted_name,
    predicted.status AS predicted_status,
    trim(
        repeat('TP ', compared.standard.tp) || repeat('FP ', compared.standard.fp)
        || repeat('FN ', compared.standard.fn)
    ) AS standard,
    trim(repeat('TP ', compared.tp) || repeat('FP ', compared.fp) || repeat('FN ', compared.fn))
        AS measured,
    compared.tp - compared.standard.tp AS tp,
    compared.fp - compared.standard.fp AS fp,
    compared.fn - compared.standard.fn AS fn,
    CASE
        WHEN compared.tp < compared.strong.tp AND compared.measure = 'weak'
            THEN 'paired with another label'
        WHEN here != strong AND compared.measure = 'weak' THEN 'overlap is enough'
        WHEN here != strong AND compared.measure = 'd2kb' THEN 'no label on this span'
        WHEN here != strong AND compared.measure = 'c2kb' THEN 'once for each article'
        WHEN here != strong AND compared.measure = 'mention' THEN 'any entity will do'
        WHEN compared.entities = 'unknown' AND compared.tp + compared.fp + compared.fn = 0
            THEN 'known entity'
        WHEN span_cases.is_in_tree THEN 'nested label'
        WHEN span_cases.is_optional THEN 'optional label'
        WHEN span_cases.has_unknown_label OR predicted.status != 'known' THEN 'unknown entity'
        WHEN compared.entities = 'unknown' THEN 'known entity'
        ELSE 'inexact span'
    END AS reason,
    derived.in_context(spans.text_before, spans.text, spans.text_after, compared.start_char >= 0)
        AS context,
    span_cases.true_description,
    named.description AS predicted_description,
    compared.article_no
FROM compared
INNER JOIN chosen USING (experiment_key)
INNER JOIN facts.articles USING (benchmark_key, article_no)
INNER JOIN derived.spans USING (benchmark_key, article_no, start_char, end_char)
LEFT JOIN span_cases USING (experiment_key, article_no, start_char, end_char)
LEFT JOIN predicted USING (experiment_key, article_no, start_char, end_char)
LEFT JOIN knowledge.entities AS named ON predicted.entity_id = named.entity_id;
