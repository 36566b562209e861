-- role: query
-- One row per source and octave of the gap: how many next photos there were, and how many left.
-- A visit holds many photos, so a user's limit is that many times the limit on moves.
-- Two stages, lest the planner join the two sides by their descriptor alone.
WITH origins AS MATERIALIZED (
    SELECT
        pairs.user_id,
        pairs.target_item,
        sources.descriptor,
        sources.codeword_id AS source_id,
        round(log2(greatest(pairs.gap_seconds, 1)))::INTEGER AS octave
    FROM photo_pairs AS pairs
    INNER JOIN item_codes AS sources ON pairs.source_item = sources.item
    WHERE pairs.lag = 1 AND sources.rank = 1
),

habits AS (
    SELECT
        origins.descriptor,
        origins.source_id,
        origins.octave,
        count(*) AS steps,
        count_if(origins.source_id != targets.codeword_id) AS departures,
        _internal.user_limit(sum(count(*)) OVER own, 15 * $moves_per_user) AS scale
    FROM origins
    INNER JOIN item_codes AS targets
        ON origins.target_item = targets.item AND origins.descriptor = targets.descriptor
    WHERE targets.rank = 1
    GROUP BY origins.descriptor, origins.source_id, origins.octave, origins.user_id
    WINDOW own AS (PARTITION BY origins.user_id, origins.source_id)
)

SELECT
    descriptor,
    source_id,
    octave,
    sum(steps * scale) AS steps,
    sum(departures * scale) AS departures
FROM habits
GROUP BY ALL
