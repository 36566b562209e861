-- role: query
-- One row per edge that a graph has at any time of day. A chain's edges join consecutive photos
-- within one descriptor; the others cross descriptors or reach further back.
WITH edges AS (
    SELECT DISTINCT
        lag,
        source_id,
        target_id
    FROM _internal.edge_coefficients
    WHERE topic = $topic AND graph_id = $graph_id
)

SELECT
    edges.lag,
    edges.source_id,
    edges.target_id,
    targets.descriptor AS target_descriptor,
    edges.lag = 1 AND sources.descriptor = targets.descriptor AS is_chain,
    sources.staying,
    targets.popularity
FROM edges
INNER JOIN _internal.chain_nodes AS sources ON edges.source_id = sources.codeword_id
INNER JOIN _internal.chain_nodes AS targets ON edges.target_id = targets.codeword_id
WHERE sources.topic = $topic AND targets.topic = $topic
