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
        item - 1 AS source_item,
        item AS target_item,
        NULL AS user_id
    FROM stream_items
    WHERE is_tied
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
