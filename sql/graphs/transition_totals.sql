-- role: table
-- One row per lag and pair of codewords seen in that order, over the whole day.
-- `count` is the plain sum of x[i - lag] x[i]. `users` counts the people of `observed_moves`, or
-- those who stayed.
WITH counts AS (
    SELECT
        lag,
        source_id,
        target_id,
        sum(product) AS count
    FROM _internal.code_products($topic)
    GROUP BY lag, source_id, target_id
),

steps AS (
    SELECT
        lag,
        source_id,
        target_id,
        person
    FROM observed_moves
    UNION
    SELECT
        lag,
        source_id,
        target_id,
        person
    FROM _internal.top_steps
    WHERE topic = $topic AND source_id = target_id
),

crowds AS (
    SELECT
        lag,
        source_id,
        target_id,
        count(*) AS users
    FROM steps
    GROUP BY lag, source_id, target_id
)

SELECT
    counts.lag,
    counts.source_id,
    counts.target_id,
    counts.count,
    coalesce(crowds.users, 0) AS users
FROM counts
LEFT JOIN crowds
    ON
        counts.lag = crowds.lag
        AND counts.source_id = crowds.source_id
        AND counts.target_id = crowds.target_id;
