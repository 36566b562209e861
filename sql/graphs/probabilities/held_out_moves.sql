-- role: query
-- idle without: chain_moves
-- A seeded sample of 2,000 moves per descriptor. Each has the all-day counts of all other users.
WITH sampled AS MATERIALIZED (
    SELECT
        *,
        hash($seed::INTEGER, stream_id, position, descriptor) AS case_id
    FROM chain_moves
    WHERE $estimator = 'shrunk'
    QUALIFY row_number() OVER (PARTITION BY descriptor ORDER BY case_id) <= 2000
),

-- Every move, seen from each of its ends.
ends AS MATERIALIZED (
    SELECT
        person,
        unnest([source_id, target_id]) AS near_id,
        unnest([target_id, source_id]) AS far_id,
        unnest([weight, 0]) AS outward,
        unnest([0, weight]) AS inward
    FROM chain_moves
),

own_sources AS (
    SELECT
        sampled.case_id,
        sum(if(ends.far_id = sampled.target_id, ends.outward, 0)) AS moves,
        sum(if(ends.far_id = sampled.target_id, ends.inward, 0)) AS reverse_moves,
        sum(ends.outward) AS source_moves,
        sum(ends.inward) AS source_reverse_moves
    FROM sampled
    INNER JOIN ends ON sampled.person = ends.person AND sampled.source_id = ends.near_id
    GROUP BY sampled.case_id
),

own_targets AS (
    SELECT
        sampled.case_id,
        sum(ends.outward + ends.inward) AS traffic
    FROM sampled
    INNER JOIN ends ON sampled.person = ends.person AND sampled.target_id = ends.near_id
    GROUP BY sampled.case_id
)

SELECT
    sampled.case_id,
    sampled.descriptor,
    sampled.person,
    sampled.source_id,
    sampled.target_id,
    sampled.minute,
    sampled.weight,
    everybody.prior * (1 - own_targets.traffic / targets.traffic) AS prior,
    everybody.moves - own_sources.moves AS moves,
    everybody.reverse_moves - own_sources.reverse_moves AS reverse_moves,
    everybody.source_moves - own_sources.source_moves AS source_moves,
    everybody.source_reverse_moves - own_sources.source_reverse_moves AS source_reverse_moves
FROM sampled
INNER JOIN chain_priors AS everybody
    ON sampled.source_id = everybody.source_id AND sampled.target_id = everybody.target_id
INNER JOIN _internal.chain_nodes AS targets ON sampled.target_id = targets.codeword_id
INNER JOIN own_sources ON sampled.case_id = own_sources.case_id
INNER JOIN own_targets ON sampled.case_id = own_targets.case_id
WHERE targets.topic = $topic
