-- role: audit
-- The probabilities of a source's edges sum to 1, with and without its self-loop.
SELECT
    topic,
    graph_id,
    minute,
    lag,
    source,
    target_descriptor
FROM _internal.labelled_edges
GROUP BY ALL
HAVING abs(sum(probability) - 1) > 1e-6 OR abs(sum(move_probability) - 1) > 1e-6
