-- role: script
-- Removes one personal graph, with its request.
DELETE FROM _internal.graph_requests
WHERE topic = $topic AND graph_id = $graph_id;

DELETE FROM _internal.edge_coefficients
WHERE topic = $topic AND graph_id = $graph_id;

DELETE FROM _internal.edge_probabilities
WHERE topic = $topic AND graph_id = $graph_id;
