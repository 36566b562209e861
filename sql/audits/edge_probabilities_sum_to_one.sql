-- role: audit
-- A source's probabilities sum to 1, and so do its shares of departures with "other".
SELECT
    topic,
    graph_id,
    minute,
    lag,
    source,
    target_descriptor
FROM _internal.labelled_edges
GROUP BY ALL
HAVING
    abs(sum(probability) - 1) > 1e-6
    OR abs(sum(move_probability) + max(other_probability) - 1) > 1e-6
