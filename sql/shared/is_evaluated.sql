-- Whether a prediction lies in the labelled part of its text. A string that is not in the text,
-- whose offsets are negative, is always scored.
CREATE MACRO derived.is_evaluated(start_char, end_char, evaluation_start, evaluation_end) AS (
    start_char >= evaluation_start OR start_char < 0
) AND end_char <= coalesce(evaluation_end, end_char);
