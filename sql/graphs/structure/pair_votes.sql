-- role: query
-- One row per photo that follows another: its weight, such that no one user dominates.
-- A user's moves from one top codeword count for `moves_per_user` at most, and so do their stays
-- there. Several descriptors give the geometric mean of their weights.
WITH origins AS MATERIALIZED (
    SELECT
        pairs.target_item,
        pairs.user_id,
        codes.descriptor,
        codes.codeword_id
    FROM item_codes AS codes
    INNER JOIN photo_pairs AS pairs ON codes.item = pairs.source_item
    WHERE codes.rank = 1 AND pairs.lag = 1 AND $limit_users
),

steps AS MATERIALIZED (
    SELECT
        origins.target_item,
        origins.user_id,
        origins.codeword_id,
        origins.codeword_id = codes.codeword_id AS is_stay
    FROM origins
    INNER JOIN item_codes AS codes
        ON origins.target_item = codes.item AND origins.descriptor = codes.descriptor
    WHERE codes.rank = 1
),

habits AS (
    SELECT
        user_id,
        codeword_id,
        is_stay,
        ln(_internal.user_limit(count(*), $moves_per_user)) AS log_vote
    FROM steps
    GROUP BY user_id, codeword_id, is_stay
    HAVING count(*) > 1
)

SELECT
    steps.target_item,
    exp(avg(coalesce(habits.log_vote, 0))) AS vote
FROM steps
LEFT JOIN habits
    ON
        steps.user_id = habits.user_id
        AND steps.codeword_id = habits.codeword_id
        AND steps.is_stay = habits.is_stay
GROUP BY steps.target_item;
