-- role: query
-- inputs: unit_affinities, unit_similarities
-- One row per album of `unit_affinities`: the labels that maximise eq. 1.
-- Affinities (eq. 3) and similarities (eq. 4) come weighted; eq. 5 is weighted here.
WITH links AS (
    SELECT
        list((source_id, target_id, $transition_weight::DOUBLE * transition))
        FILTER (WHERE transition > 0) AS transitions,
        list((source_id, target_id, precedence)) AS precedences
    FROM _internal.event_links
    WHERE topic = $topic
),

affinities AS (
    SELECT
        album,
        list((unit, event_id, score, is_temporal)) AS scores,
        max(unit) - min(unit) + 1 AS unit_count
    FROM unit_affinities
    GROUP BY album
),

similarities AS (
    SELECT
        album,
        list((unit, score)) AS scores
    FROM unit_similarities
    GROUP BY album
),

solved AS MATERIALIZED (
    SELECT
        affinities.album,
        solve_album(
            affinities.scores,
            similarities.scores,
            links.transitions,
            links.precedences,
            $order_weight::DOUBLE / affinities.unit_count,
            $solver,
            $time_limit::DOUBLE
        ) AS solution
    FROM affinities
    LEFT JOIN similarities ON affinities.album = similarities.album
    CROSS JOIN links
)

SELECT
    album,
    unnest(solution)  -- noqa: AL03
FROM solved
ORDER BY album;
