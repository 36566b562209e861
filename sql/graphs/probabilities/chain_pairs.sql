-- role: query
-- One row per pair of codewords that are near, or were seen in a row either way round:
-- the moves in each direction, and the sum of their log gaps. Other pairs share the band 1000.
WITH observed AS (
    SELECT
        source_id,
        target_id,
        sum(weight) AS moves,
        sum(weight * log_gap) AS log_gaps
    FROM chain_moves
    GROUP BY source_id, target_id
),

parts AS (
    FROM observed
    UNION ALL BY NAME
    SELECT
        target_id AS source_id,
        source_id AS target_id,
        moves AS reverse_moves,
        log_gaps AS reverse_log_gaps
    FROM observed
    UNION ALL BY NAME
    FROM near_codewords
)

SELECT
    targets.descriptor,
    parts.source_id,
    parts.target_id,
    targets.popularity,
    coalesce(max(parts.band), 1000) AS band,
    coalesce(sum(parts.moves), 0) AS moves,
    coalesce(sum(parts.log_gaps), 0) AS log_gaps,
    coalesce(sum(parts.reverse_moves), 0) AS reverse_moves,
    coalesce(sum(parts.reverse_log_gaps), 0) AS reverse_log_gaps
FROM parts
INNER JOIN _internal.chain_nodes AS targets ON parts.target_id = targets.codeword_id
WHERE targets.topic = $topic
GROUP BY ALL
