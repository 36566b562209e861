-- role: query
-- inputs: unit_affinities, unit_similarities
-- One row per album of `unit_affinities`: the labels that maximise eq. 1.
-- Affinities (eq. 3) and similarities (eq. 4) come weighted; eq. 5 is weighted here.
-- Each album's row carries its own copy of the links, so it gets only those that can count.
WITH ordered AS (
    SELECT fitted_id FROM decodable_events
    WHERE has_order OR $event_method = 'paper'
),

links AS (
    SELECT
        list((source_id, target_id, $transition_weight::DOUBLE * transition))
        FILTER (WHERE transition > 0) AS transitions,
        list((source_id, target_id, precedence)) AS precedences
    FROM _internal.event_links
    WHERE
        topic = $topic
        AND source_id IN (SELECT ordered.fitted_id FROM ordered)
        AND target_id IN (SELECT ordered.fitted_id FROM ordered)
),

affinities AS (
    SELECT
        album,
        list((unit, event_id, score, is_temporal)) AS scores,
        count_if(is_temporal) > 1 AS has_order,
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
            if(affinities.has_order, links.transitions, NULL),
            if(affinities.has_order, links.precedences, NULL),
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
