-- The predictions that share their span with another. A better rank wins, and within a rank a
-- higher confidence; the losers become the winner's candidates. Those that nothing ranks are all
-- kept, but each entity once.
-- Grain: one row per such (experiment_key, prediction_no).
CREATE TEMP TABLE rival_predictions AS
WITH given AS NOT MATERIALIZED (
    SELECT predictions.*, batch.reference_style
    FROM facts.predictions
    INNER JOIN batch USING (experiment_key)
    ANTI JOIN derived.left_out_predictions USING (experiment_key, prediction_no)
),

shared_spans AS (
    SELECT experiment_key, article_no, start_char, end_char
    FROM given
    GROUP BY ALL
    HAVING count(*) > 1
),

ranked AS (
    SELECT
        given.*,
        (given.experiment_key, given.article_no, given.start_char, given.end_char) AS span,
        -- An id without a prefix repeats the same id with one.
        coalesce(
            refs.prefixed_key,
            min(refs.prefixed_key) OVER (PARTITION BY span, refs.bare_key),
            refs.bare_key,
            ''
        ) AS entity_key,
        coalesce(
            given.rank > min(given.rank) OVER (PARTITION BY span)
            OR given.confidence < max(given.confidence) OVER (PARTITION BY span, given.rank),
            FALSE
        ) AS has_lost
    FROM given
    SEMI JOIN shared_spans USING (experiment_key, article_no, start_char, end_char)
    LEFT JOIN derived.entity_references AS refs USING (reference_style, reference)
),

placed AS (
    SELECT
        *,
        row_number() OVER (
            PARTITION BY span
            ORDER BY
                has_lost ASC, rank ASC, confidence DESC NULLS FIRST, reference ASC, tag ASC,
                candidates ASC, prediction_no ASC
        ) AS place
    FROM ranked
),

answers AS (
    SELECT
        span,
        entity_key,
        min(place) AS place,
        bool_and(has_lost) AS has_lost,
        first(coalesce(reference, 'NIL') ORDER BY placed.place) AS reference,
        flatten(list(derived.best_first(candidates, candidate_scores) ORDER BY placed.place))
            AS candidates
    FROM placed
    GROUP BY span, entity_key
),

losers AS (
    SELECT
        span,
        list(reference ORDER BY place) || flatten(list(candidates ORDER BY place)) AS candidates
    FROM answers
    WHERE has_lost
    GROUP BY span
),

winners AS (
    SELECT
        answers.span,
        answers.place,
        list_concat(answers.candidates, if(losers.span IS NULL, [], [answers.reference]))
        || coalesce(losers.candidates, []) AS listed
    FROM answers
    LEFT JOIN losers USING (span)
    WHERE NOT answers.has_lost
)

SELECT
    placed.experiment_key,
    placed.prediction_no,
    winners.place IS NOT NULL AS is_kept,
    list_select(
        winners.listed,
        list_sort(list_distinct([list_position(winners.listed, one) FOR one IN winners.listed]))
    ) AS candidates
FROM placed
LEFT JOIN winners USING (span, place);
