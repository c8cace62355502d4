-- What follows from a span's text alone: how it widens, and what kind of words it holds.
-- Reads sliced_spans, the spans that have not been seen before, with the text around them.
-- Grain: one row per (benchmark_key, article_no, start_char, end_char).
INSERT INTO derived.spans BY NAME
WITH nearby AS (
    SELECT
        *,
        regexp_extract(text_before, '[\pL\pN''"_]*$') AS near_left,
        regexp_extract(text_after, '^[\pL\pN''"_]*') AS near_right
    FROM sliced_spans
),

-- A span grows over letters, digits, quotes and underscores. Where these fill all the stored
-- context, as in a script without spaces, the article itself is read.
grown AS (
    SELECT
        nearby.* EXCLUDE (near_left, near_right),
        CASE
            WHEN nearby.near_left = nearby.text_before AND nearby.text_before != ''
                THEN regexp_extract(left(articles.text, nearby.start_char), '[\pL\pN''"_]*$')
            ELSE coalesce(nearby.near_left, '')
        END AS grown_left,
        CASE
            WHEN nearby.near_right = nearby.text_after AND nearby.text_after != ''
                THEN regexp_extract(substring(articles.text, nearby.end_char + 1), '^[\pL\pN''"_]*')
            ELSE coalesce(nearby.near_right, '')
        END AS grown_right
    FROM nearby
    INNER JOIN facts.articles USING (benchmark_key, article_no)
)

SELECT
    * EXCLUDE (grown_left, grown_right),
    -- An opening quote that is never closed belongs to the sentence, not to the mention.
    start_char - length(grown_left) + if(
        text_before IS NOT NULL AND regexp_full_match(grown_left || text || grown_right, '"[^"]*'),
        1,
        0
    ) AS wide_start,
    end_char + length(grown_right) AS wide_end,
    coalesce(derived.is_lowercased(text), FALSE) AS is_lowercased,
    -- In capitals, "US" and "IT" are names.
    coalesce(
        (text = 'I' OR text != upper(text)) AND lower(text) IN (
            'i', 'me', 'my', 'mine', 'myself',
            'you', 'your', 'yours', 'yourself', 'yourselves',
            'he', 'him', 'his', 'himself',
            'she', 'her', 'hers', 'herself',
            'it', 'its', 'itself',
            'we', 'us', 'our', 'ours', 'ourselves',
            'they', 'them', 'their', 'theirs', 'themselves'
        ),
        FALSE
    ) AS is_pronoun,
    coalesce(
        regexp_matches(
            text, '^(?i:the|this|that|these|those|my|your|his|her|its|our|their) \P{Lu}'
        ),
        FALSE
    ) AS is_description
FROM grown;
