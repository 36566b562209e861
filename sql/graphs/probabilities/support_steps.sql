-- role: query
-- One row per observed step along one of a graph's edges, weighted for its user's limit.
-- A chain's steps are its moves, and its self-loops are left to `chain_nodes`. The published
-- estimator counts every pair of photos alike.
WITH crossing AS (
    SELECT
        pairs.lag,
        sources.codeword_id AS source_id,
        targets.codeword_id AS target_id,
        targets.descriptor AS target_descriptor,
        pairs.stream_id,
        pairs.user_id,
        pairs.minute,
        sources.weight * targets.weight AS weight
    FROM photo_pairs AS pairs
    INNER JOIN counted_codes AS sources ON pairs.source_item = sources.item
    INNER JOIN counted_codes AS targets ON pairs.target_item = targets.item
    WHERE pairs.lag > 1 OR sources.descriptor != targets.descriptor OR $estimator = 'kernel'
),

on_edges AS MATERIALIZED (
    FROM crossing
    SEMI JOIN graph_support
        ON
            crossing.lag = graph_support.lag
            AND crossing.source_id = graph_support.source_id
            AND crossing.target_id = graph_support.target_id
),

totals AS (
    SELECT
        user_id,
        lag,
        source_id,
        target_descriptor,
        _internal.user_limit(sum(weight), $moves_per_user) AS scale
    FROM on_edges
    GROUP BY ALL
)

SELECT
    on_edges.lag,
    on_edges.source_id,
    on_edges.target_id,
    on_edges.stream_id,
    on_edges.minute,
    on_edges.weight * totals.scale AS weight
FROM on_edges
INNER JOIN totals
    ON
        on_edges.user_id = totals.user_id
        AND on_edges.lag = totals.lag
        AND on_edges.source_id = totals.source_id
        AND on_edges.target_descriptor = totals.target_descriptor
UNION ALL
SELECT
    support.lag,
    moves.source_id,
    moves.target_id,
    moves.stream_id,
    moves.minute,
    moves.weight
FROM chain_moves AS moves
INNER JOIN graph_support AS support
    ON moves.source_id = support.source_id AND moves.target_id = support.target_id
WHERE support.lag = 1 AND $estimator = 'shrunk'
