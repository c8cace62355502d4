-- Every case with the text around it.
-- Grain: one row per case_id.
CREATE VIEW cases_in_context AS
SELECT
    cases.*,
    spans.text_before,
    spans.text_after,
    translate(
        coalesce(spans.text_before, '') || '[' || spans.text || ']'
        || coalesce(spans.text_after, ''),
        chr(9) || chr(10) || chr(13),
        '   '
    ) AS context
FROM cases
INNER JOIN facts.benchmarks USING (benchmark)
INNER JOIN derived.spans USING (benchmark_key, article_no, start_char, end_char);
