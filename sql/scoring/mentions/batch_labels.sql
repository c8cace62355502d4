-- The labels that are scored. Those with the same span and entity, below the same parent or none,
-- are one label, which has the children of them all. A required one stands for an optional one.
-- A label whose parent is missing, or that lies on a cycle, is never reached and has no root.
-- Grain: one row per (benchmark_key, label_no).
CREATE TEMP TABLE batch_labels AS
-- Most articles have no two labels on a span and none within another, and need none of this.
WITH RECURSIVE tangled AS (
    SELECT benchmark_key, article_no FROM given_labels
    GROUP BY benchmark_key, article_no, start_char, end_char
    HAVING count(*) > 1 OR bool_or(is_nested)
),

described AS (
    SELECT
        benchmark_key,
        article_no,
        label_no,
        label_id,
        parent_id,
        concat_ws(
            ' ',
            start_char,
            end_char,
            literal_type,
            -- An id without a prefix repeats the same id with one.
            coalesce(prefixed_key, min(prefixed_key) OVER namesakes, bare_key)
        ) AS description
    FROM given_labels
    SEMI JOIN tangled USING (benchmark_key, article_no)
    WINDOW namesakes AS (PARTITION BY benchmark_key, article_no, start_char, end_char, bare_key)
),

readings AS (
    SELECT
        benchmark_key,
        article_no,
        label_no,
        label_id,
        description AS reading,
        NULL::VARCHAR AS parent_reading,
        description AS root_reading
    FROM described
    WHERE parent_id IS NULL
    UNION ALL
    SELECT
        child.benchmark_key,
        child.article_no,
        child.label_no,
        child.label_id,
        parent.reading || chr(10) || child.description,
        parent.reading,
        parent.root_reading
    FROM readings AS parent
    INNER JOIN described AS child
        ON
            parent.benchmark_key = child.benchmark_key
            AND parent.article_no = child.article_no
            AND parent.label_id = child.parent_id
),

-- The order of the file decides only between labels that differ in nothing.
kept AS (
    SELECT
        readings.benchmark_key,
        readings.article_no,
        readings.reading,
        arg_min(
            labels.label_no,
            (
                labels.is_optional, labels.status, labels.is_marked_coreference, labels.name,
                labels.types, labels.tag, labels.reference, labels.label_no
            )
        ) AS label_no
    FROM readings
    INNER JOIN given_labels AS labels USING (benchmark_key, label_no)
    GROUP BY ALL
),

placed AS (
    SELECT
        readings.benchmark_key,
        readings.label_no,
        readings.reading,
        own.label_no AS kept_no,
        parent.label_no AS parent_no,
        root.label_no AS root_no
    FROM readings
    INNER JOIN kept AS own USING (benchmark_key, article_no, reading)
    INNER JOIN kept AS root
        ON
            readings.benchmark_key = root.benchmark_key
            AND readings.article_no = root.article_no
            AND readings.root_reading = root.reading
    LEFT JOIN kept AS parent
        ON
            readings.benchmark_key = parent.benchmark_key
            AND readings.article_no = parent.article_no
            AND readings.parent_reading = parent.reading
)

SELECT
    given_labels.* EXCLUDE (label_id, parent_id, bare_key, prefixed_key),
    placed.parent_no,
    if(given_labels.is_nested, placed.root_no, given_labels.label_no) AS root_no,
    -- Settles ties, whatever the order of the file: the leftmost first, then a root.
    row_number() OVER (
        ORDER BY
            given_labels.start_char, given_labels.end_char, given_labels.is_nested,
            placed.reading, given_labels.entity_id
    ) AS precedence
FROM given_labels
LEFT JOIN placed USING (benchmark_key, label_no)
WHERE placed.kept_no IS NULL OR placed.kept_no = given_labels.label_no;
