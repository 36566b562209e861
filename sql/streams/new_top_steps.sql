-- role: query
-- One row per ordered pair of new items, and pair of their top codewords.
-- `is_chain`: the photos are consecutive, and the codewords of one descriptor.
-- `arrives`: the later photo ends a move.
-- `weight` limits a user's steps from one source. A visit holds many photos, so a chain's limit is
-- that many times the limit on moves.
WITH origins AS MATERIALIZED (
    SELECT
        pairs.person,
        pairs.outing,
        pairs.lag,
        pairs.target_item,
        pairs.minute,
        round(log2(greatest(pairs.gap_seconds, 1))) AS octave,
        codes.descriptor,
        codes.codeword_id
    FROM _internal.photo_pairs AS pairs
    INNER JOIN new_top_codes AS codes ON pairs.source_item = codes.item
    WHERE pairs.topic = $topic AND pairs.person > $after AND pairs.gap_seconds > 0
),

steps AS MATERIALIZED (
    SELECT
        origins.* EXCLUDE (descriptor, codeword_id),
        origins.codeword_id AS source_id,
        codes.codeword_id AS target_id,
        codes.descriptor AS target_descriptor,
        origins.lag = 1 AND origins.descriptor = codes.descriptor AS is_chain
    FROM origins
    INNER JOIN new_top_codes AS codes ON origins.target_item = codes.item
),

habits AS (
    SELECT
        person,
        lag,
        source_id,
        target_descriptor,
        _internal.user_limit(count(*), if(is_chain, 15, 1) * $moves_per_user) AS scale
    FROM steps
    GROUP BY person, lag, source_id, target_descriptor, is_chain
    HAVING scale < 1
),

arrivals AS (
    SELECT
        item,
        codeword_id
    FROM _internal.stream_visits
    WHERE topic = $topic AND person > $after AND source_id IS NOT NULL
)

SELECT
    steps.* EXCLUDE (target_item),  -- noqa: AM04
    arrivals.item IS NOT NULL AS arrives,
    coalesce(habits.scale, 1) AS weight
FROM steps
LEFT JOIN arrivals ON steps.target_item = arrivals.item AND steps.target_id = arrivals.codeword_id
LEFT JOIN habits
    ON
        steps.person = habits.person
        AND steps.lag = habits.lag
        AND steps.source_id = habits.source_id
        AND steps.target_descriptor = habits.target_descriptor
