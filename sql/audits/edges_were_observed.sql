-- role: audit
-- Somebody's photos stand behind every edge.
SELECT
    topic,
    lag,
    source_id,
    target_id
FROM _internal.edge_coefficients
EXCEPT
SELECT
    topic,
    lag,
    source_id,
    target_id
FROM _internal.transition_totals
WHERE count > 0;
