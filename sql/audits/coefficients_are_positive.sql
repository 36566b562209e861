-- role: audit
-- Every stored lasso coefficient is positive and finite.
SELECT
    topic,
    graph_id,
    minute,
    source_id,
    target_id,
    coefficient
FROM _internal.edge_coefficients
WHERE NOT (coefficient > 0 AND isfinite(coefficient));
