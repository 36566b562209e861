-- role: query
-- The crowd's stored edges between consecutive photos, as `edge_probabilities` gave them.
SELECT
    minute,
    lag,
    source_id,
    target_id,
    evidence,
    probability
FROM _internal.edge_probabilities
WHERE topic = $topic AND graph_id = 0 AND lag = 1
