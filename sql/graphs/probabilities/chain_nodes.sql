-- role: table
-- One row per codeword: its share of the moves' ends, and how readily people leave it.
-- The odds ratio compares its departures with those that its gaps alone would explain.
WITH ends AS (
    SELECT
        unnest([source_id, target_id]) AS codeword_id,
        weight
    FROM chain_moves
),

traffic AS (
    SELECT
        codeword_id,
        sum(weight) AS moves
    FROM ends
    GROUP BY codeword_id
),

departures AS (
    SELECT
        observed.source_id AS codeword_id,
        sum(observed.steps) AS steps,
        sum(observed.departures) AS seen,
        sum(observed.steps * gaps.leaving) AS expected
    FROM chain_departures AS observed
    INNER JOIN _internal.chain_gaps AS gaps
        ON observed.descriptor = gaps.descriptor AND observed.octave = gaps.octave
    WHERE gaps.topic = $topic
    GROUP BY observed.source_id
),

nodes AS (
    SELECT
        profiles.descriptor,
        profiles.codeword_id,
        coalesce(traffic.moves, 0) + 1 AS moves,
        coalesce(departures.steps, 0) AS steps,
        coalesce(departures.seen, 0) AS seen,
        coalesce(departures.expected, 0) AS expected
    FROM _internal.codeword_profiles AS profiles
    LEFT JOIN traffic ON profiles.codeword_id = traffic.codeword_id
    LEFT JOIN departures ON profiles.codeword_id = departures.codeword_id
    WHERE profiles.topic = $topic
)

SELECT
    descriptor,
    codeword_id,
    moves AS traffic,
    moves / sum(moves) OVER chain AS popularity,
    1 - _internal.shrunk(
        seen, steps, _internal.shrunk(sum(seen) OVER chain, sum(steps) OVER chain, 0.5, 1), 2
    ) AS staying,
    (seen + 5) / (expected + 5) * (steps - expected + 5) / (steps - seen + 5) AS odds_ratio
FROM nodes
WINDOW chain AS (PARTITION BY descriptor)
