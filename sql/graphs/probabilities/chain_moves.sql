-- role: query
-- One row per step to another codeword. A user's moves from one source are scaled down together,
-- which limits that user's say and keeps their proportions.
WITH totals AS (
    SELECT
        user_id,
        source_id,
        _internal.user_limit(sum(weight), $moves_per_user) AS scale
    FROM chain_steps
    WHERE source_id != target_id
    GROUP BY user_id, source_id
)

SELECT
    steps.stream_id,
    steps.user_id,
    steps.item,
    steps.descriptor,
    steps.source_id,
    steps.target_id,
    steps.minute,
    _internal.log_gap(steps.gap_seconds) AS log_gap,
    steps.weight * totals.scale AS weight
FROM chain_steps AS steps
INNER JOIN totals ON steps.user_id = totals.user_id AND steps.source_id = totals.source_id
WHERE steps.source_id != steps.target_id
