-- role: table
-- One row per lag and pair of codewords seen in that order, over the whole day.
-- `count` is the plain sum of x[i - lag] x[i]. `users` counts people as the lasso does: only in
-- pairs of known order, where the target is the source itself or has just become the top codeword.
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

tops AS MATERIALIZED (
    SELECT
        codes.item,
        codes.codeword_id
    FROM item_codes AS codes
    SEMI JOIN item_codes AS firsts
        ON
            codes.item = firsts.item
            AND codes.descriptor = firsts.descriptor
            AND codes.weight = firsts.weight
            AND firsts.rank = 1
),

-- Where the lasso asks for no people, any codeword of the later photo counts.
arrivals AS MATERIALIZED (
    SELECT
        tops.item,
        tops.codeword_id
    FROM tops
    ANTI JOIN tops AS earlier
        ON tops.item = earlier.item + 1 AND tops.codeword_id = earlier.codeword_id
    WHERE $edge_users > 0
    UNION ALL
    SELECT
        item,
        codeword_id
    FROM item_codes
    WHERE $edge_users = 0
),

origins AS MATERIALIZED (
    SELECT
        photo_pairs.lag,
        photo_pairs.target_item,
        people.person,
        item_codes.codeword_id
    FROM photo_pairs
    INNER JOIN stream_people AS people ON photo_pairs.stream_id = people.stream_id
    INNER JOIN item_codes ON photo_pairs.source_item = item_codes.item
),

steps AS (
    SELECT
        origins.lag,
        origins.codeword_id AS source_id,
        arrivals.codeword_id AS target_id,
        origins.person
    FROM origins
    INNER JOIN arrivals ON origins.target_item = arrivals.item
    UNION ALL
    SELECT
        origins.lag,
        origins.codeword_id AS source_id,
        origins.codeword_id AS target_id,
        origins.person
    FROM origins
    SEMI JOIN item_codes AS later
        ON origins.target_item = later.item AND origins.codeword_id = later.codeword_id
),

crowds AS (
    SELECT
        lag,
        source_id,
        target_id,
        count(DISTINCT person) AS users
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
