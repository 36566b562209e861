-- One row per lag and pair of codewords seen in that order: the sum of x[i - lag] x[i] over the
-- whole day. `count` takes every pair of photos; `users` only those whose order is known.
WITH pairs AS (
    SELECT
        lag,
        source_item,
        target_item,
        user_id
    FROM photo_pairs
    UNION ALL
    SELECT
        1 AS lag,
        earlier.item AS source_item,
        later.item AS target_item,
        NULL AS user_id
    FROM stream_items AS later
    INNER JOIN stream_items AS earlier
        ON
            later.item - 1 = earlier.item
            AND later.stream_id = earlier.stream_id
            AND later.taken_at = earlier.taken_at
)

SELECT
    pairs.lag,
    sources.codeword_id AS source_id,
    targets.codeword_id AS target_id,
    sum(sources.weight * targets.weight) AS count,
    count(DISTINCT pairs.user_id) AS users
FROM pairs
INNER JOIN item_codes AS sources ON pairs.source_item = sources.item
INNER JOIN item_codes AS targets ON pairs.target_item = targets.item
GROUP BY pairs.lag, sources.codeword_id, targets.codeword_id;
