-- role: query
-- The crowd's edges that cross descriptors or reach further back, with the least share of the next
-- moves that their intervals allow. `source` counts the codewords of its descriptor from 0.
WITH nodes AS (
    SELECT
        descriptor,
        codeword_id,
        row_number() OVER (PARTITION BY descriptor ORDER BY codeword_id) - 1 AS state
    FROM _internal.chain_nodes
    WHERE topic = $topic
)

SELECT
    targets.descriptor,
    sources.descriptor AS source_descriptor,
    edges.lag,
    edges.minute,
    sources.state AS source,
    targets.state AS target,
    edges.low
FROM _internal.edge_probabilities AS edges
INNER JOIN nodes AS sources ON edges.source_id = sources.codeword_id
INNER JOIN nodes AS targets ON edges.target_id = targets.codeword_id
WHERE
    edges.topic = $topic
    AND edges.graph_id = 0
    AND edges.low > 0
    AND (edges.lag > 1 OR sources.descriptor != targets.descriptor)
