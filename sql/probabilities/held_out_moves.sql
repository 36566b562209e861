-- A seeded sample of 2,000 moves per descriptor, each with the all-day counts of everybody else.
WITH distinct_moves AS (
    SELECT
        descriptor,
        user_id,
        source_id,
        target_id,
        minute,
        sum(weight) AS weight
    FROM chain_moves
    WHERE $estimator = 'shrunk'
    GROUP BY ALL
),

sampled AS MATERIALIZED (
    SELECT
        *,
        hash($seed, user_id, minute, source_id, target_id) AS case_id
    FROM distinct_moves
    QUALIFY row_number() OVER (PARTITION BY descriptor ORDER BY case_id) <= 2000
),

own_moves AS (
    SELECT
        sampled.case_id,
        sum(if(own.target_id = sampled.target_id, own.weight, 0)) AS moves,
        sum(own.weight) AS source_moves
    FROM sampled
    INNER JOIN chain_moves AS own
        ON sampled.user_id = own.user_id AND sampled.source_id = own.source_id
    GROUP BY sampled.case_id
),

own_reverse AS (
    SELECT
        sampled.case_id,
        sum(if(own.source_id = sampled.target_id, own.weight, 0)) AS moves,
        sum(own.weight) AS source_moves
    FROM sampled
    INNER JOIN chain_moves AS own
        ON sampled.user_id = own.user_id AND sampled.source_id = own.target_id
    GROUP BY sampled.case_id
)

SELECT
    sampled.*,
    everybody.prior,
    everybody.moves - own_moves.moves AS moves,
    everybody.source_moves - own_moves.source_moves AS source_moves,
    everybody.reverse_moves - coalesce(own_reverse.moves, 0) AS reverse_moves,
    everybody.source_reverse_moves - coalesce(own_reverse.source_moves, 0) AS source_reverse_moves
FROM sampled
INNER JOIN chain_priors AS everybody
    ON sampled.source_id = everybody.source_id AND sampled.target_id = everybody.target_id
INNER JOIN own_moves ON sampled.case_id = own_moves.case_id
LEFT JOIN own_reverse ON sampled.case_id = own_reverse.case_id
