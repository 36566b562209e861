-- role: query
-- One row per new item and each of the `markov_order` items before it in its stream.
-- An item with the same time as the one before has no known predecessor, and one row with no gap.
-- `vote` is the later item's weight, such that no one user dominates. A user's moves from one top
-- codeword count for `moves_per_user` at most, and so do their stays there. Several descriptors
-- give the geometric mean of their weights.
WITH wanted AS (
    SELECT
        items.*,
        lags.lag::INTEGER AS lag,
        items.item - lags.lag AS source_item
    FROM new_items AS items
    CROSS JOIN generate_series(1, $markov_order::INTEGER) AS lags (lag)
    WHERE source_item > items.outing
),

pairs AS MATERIALIZED (
    SELECT
        later.person,
        later.outing,
        later.lag,
        later.source_item,
        later.item AS target_item,
        _internal.minute_of_day(later.taken_at) AS minute,
        (epoch_us(later.moment) - epoch_us(earlier.moment)) / 1e6 AS gap_seconds
    FROM wanted AS later
    INNER JOIN new_items AS earlier ON later.source_item = earlier.item
),

origins AS MATERIALIZED (
    SELECT
        pairs.target_item,
        pairs.person,
        codes.descriptor,
        codes.codeword_id
    FROM new_top_codes AS codes
    INNER JOIN pairs ON codes.item = pairs.source_item
    WHERE pairs.lag = 1 AND pairs.gap_seconds > 0 AND $limit_users
),

steps AS MATERIALIZED (
    SELECT
        origins.target_item,
        origins.person,
        origins.codeword_id,
        origins.codeword_id = codes.codeword_id AS is_stay
    FROM origins
    INNER JOIN new_top_codes AS codes
        ON origins.target_item = codes.item AND origins.descriptor = codes.descriptor
),

habits AS (
    SELECT
        person,
        codeword_id,
        is_stay,
        ln(_internal.user_limit(count(*), $moves_per_user)) AS log_vote
    FROM steps
    GROUP BY person, codeword_id, is_stay
    HAVING log_vote < 0
),

votes AS (
    SELECT
        steps.target_item,
        exp(avg(coalesce(habits.log_vote, 0))) AS vote
    FROM steps
    LEFT JOIN habits
        ON
            steps.person = habits.person
            AND steps.codeword_id = habits.codeword_id
            AND steps.is_stay = habits.is_stay
    GROUP BY steps.target_item
),

ties AS (
    SELECT target_item FROM pairs
    WHERE lag = 1 AND gap_seconds = 0 AND $markov_order > 1
)

SELECT
    pairs.*,  -- noqa: AM04
    coalesce(votes.vote, 1) AS vote
FROM pairs
LEFT JOIN votes ON pairs.target_item = votes.target_item
LEFT JOIN ties ON pairs.target_item = ties.target_item
WHERE pairs.lag = 1 OR ties.target_item IS NULL
ORDER BY pairs.target_item, pairs.lag;
