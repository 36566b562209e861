-- role: table
-- One row per move within a descriptor that the crowd's graph has at any time of day,
-- with its all-day probability among those moves.
WITH edges AS (
    SELECT DISTINCT
        source_id,
        target_id,
        users
    FROM _internal.edge_probabilities
    WHERE topic = $topic AND graph_id = 0 AND lag = 1
)

SELECT
    edges.source_id,
    edges.target_id,
    edges.users,
    links.probability / sum(links.probability) OVER (PARTITION BY edges.source_id)
        AS move_probability
FROM edges
INNER JOIN _internal.chain_links AS links
    ON edges.source_id = links.source_id AND edges.target_id = links.target_id
WHERE links.topic = $topic AND links.probability > 0
