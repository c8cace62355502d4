-- The slice of each of `used_values`. More than a dozen numbers or dates go into five bins with
-- equally many values, which all benchmarks of the table share. Other values are slices as they
-- are, up to a limit. A list is of one benchmark, so its bin is read from the name `listed_slice`.
-- Grain: one row per (benchmark_key, value).
WITH listed AS (
    SELECT *, derived.as_number(value) AS number
    FROM (SELECT DISTINCT benchmark_key, value FROM used_values) AS given
    WHERE value IS NOT NULL
),

pooled AS (
    SELECT
        *,
        bool_and(isfinite(number) IS TRUE) OVER (PARTITION BY benchmark_key) AS is_numeric,
        if(is_numeric, NULL, benchmark_key) AS pool
    FROM listed
),

counted AS (
    SELECT *, count(DISTINCT value) OVER (PARTITION BY pool) AS total FROM pooled
),

placed AS (
    SELECT
        *,
        dense_rank() OVER (
            PARTITION BY pool
            ORDER BY if(is_numeric, number, 0), if(is_numeric AND total > 12, '', value)
        ) AS place
    FROM counted
),

binned AS (
    SELECT
        *,
        if(is_numeric AND total > 12, (place - 1) * 5 // max(place) OVER (PARTITION BY pool), place)
            AS position
    FROM placed
),

asked_bin AS (
    SELECT
        name,
        derived.as_number(split_part(name, ' to ', 1)) AS low,
        derived.as_number(split_part(name, ' to ', 2)) AS high
    FROM listed_slice
)

SELECT
    benchmark_key,
    value,
    position,
    arg_min(value, (number, value)) OVER bin AS lowest,
    arg_max(value, (number, value)) OVER bin AS highest,
    CASE
        WHEN value = name OR (is_numeric AND number BETWEEN low AND high) THEN name
        WHEN lowest = highest THEN lowest
        ELSE lowest || ' to ' || highest
    END AS slice,
    CASE
        WHEN NOT is_numeric AND total > 60
            THEN
                format(
                    'at most 60 values, and there are {:,}. Group them in a slice of your own',
                    total
                )
    END AS wanted
FROM binned
CROSS JOIN asked_bin
WINDOW bin AS (PARTITION BY pool, position);
