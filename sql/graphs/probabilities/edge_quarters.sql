-- role: query
-- One row per edge of a graph and quarter of an hour: the audience's steps along it, weighted for
-- their users' limits. A chain's steps are its moves, and its self-loops are left to `chain_nodes`.
-- The published estimator counts every pair of photos alike, with all their codewords.
WITH published AS (
    SELECT
        lag,
        source_id,
        target_id,
        outing,
        minute,
        product * _internal.user_limit(
            sum(product) OVER (PARTITION BY person, lag, source_id, target_descriptor),
            $moves_per_user
        ) AS weight
    FROM _internal.code_products($topic)
    SEMI JOIN graph_support USING (lag, source_id, target_id)  -- noqa: ST07
    WHERE gap_seconds > 0 AND $estimator = 'kernel'
),

steps AS (
    FROM published
    UNION ALL
    SELECT
        lag,
        source_id,
        target_id,
        outing,
        minute,
        weight
    FROM _internal.top_steps
    WHERE topic = $topic AND NOT is_chain AND $estimator = 'shrunk'
    UNION ALL
    SELECT
        1 AS lag,
        source_id,
        target_id,
        outing,
        minute,
        weight
    FROM chain_moves
    WHERE $estimator = 'shrunk'
)

SELECT
    steps.lag,
    steps.source_id,
    steps.target_id,
    _internal.quarter_hour(steps.minute) AS quarter,
    sum(steps.weight * coalesce(sides.weight, 1)) AS weight
FROM steps
SEMI JOIN graph_support AS support
    ON
        steps.lag = support.lag
        AND steps.source_id = support.source_id
        AND steps.target_id = support.target_id
LEFT JOIN side_weights AS sides ON steps.outing = sides.outing
GROUP BY ALL
