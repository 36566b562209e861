-- role: table
-- One row per lag and pair of codewords seen in that order, over the whole day.
-- `count` is the plain sum of x[i - lag] x[i]. `users` counts the people of `observed_steps`.
WITH pairs AS (
    SELECT
        lag,
        source_item,
        target_item
    FROM photo_pairs
    UNION ALL
    SELECT
        1 AS lag,
        item - 1 AS source_item,
        item AS target_item
    FROM stream_items
    WHERE is_tied
),

counts AS (
    SELECT
        pairs.lag,
        sources.codeword_id AS source_id,
        targets.codeword_id AS target_id,
        sum(sources.weight * targets.weight) AS count
    FROM pairs
    INNER JOIN item_codes AS sources ON pairs.source_item = sources.item
    INNER JOIN item_codes AS targets ON pairs.target_item = targets.item
    GROUP BY pairs.lag, sources.codeword_id, targets.codeword_id
),

crowds AS (
    SELECT
        lag,
        source_id,
        target_id,
        count(DISTINCT user_id) AS users
    FROM observed_steps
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
