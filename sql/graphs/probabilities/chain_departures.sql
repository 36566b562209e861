-- role: query
-- One row per source and octave of the gap: how many next photos there were, and how many left.
-- A visit holds many photos, so a user's limit is that many times the limit on moves.
WITH totals AS (
    SELECT
        user_id,
        source_id,
        _internal.user_limit(sum(weight), 15 * $moves_per_user) AS scale
    FROM chain_steps
    GROUP BY user_id, source_id
)

SELECT
    steps.descriptor,
    steps.source_id,
    round(log2(greatest(steps.gap_seconds, 1)))::INTEGER AS octave,
    sum(steps.weight * totals.scale) AS steps,
    sum(if(steps.source_id != steps.target_id, steps.weight * totals.scale, 0)) AS departures
FROM chain_steps AS steps
INNER JOIN totals ON steps.user_id = totals.user_id AND steps.source_id = totals.source_id
GROUP BY ALL
