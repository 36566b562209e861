-- role: query
-- inputs: unit_affinities, unit_similarities
-- One row per album of `unit_affinities`: the labels that maximise eq. 1.
-- Affinities (eq. 3) and similarities (eq. 4) come weighted; eq. 5 is weighted here.
WITH links AS (
    SELECT
        list((source_id, target_id, $transition_weight::DOUBLE * transition)) AS transitions,
        list((source_id, target_id, precedence)) AS precedences
    FROM _internal.event_links
    WHERE topic = $topic
),

affinities AS (
    SELECT
        album,
        list((unit, event_id, score, is_temporal)) AS scores,
        $order_weight::DOUBLE / (max(unit) - min(unit) + 1) AS order_weight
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

batch AS (
    SELECT
        list((affinities.album, affinities.scores, similarities.scores, affinities.order_weight))
            AS problems
    FROM affinities
    LEFT JOIN similarities ON affinities.album = similarities.album
),

solved AS MATERIALIZED (
    SELECT
        solve_album_batch(
            batch.problems, links.transitions, links.precedences, $solver, $time_limit::DOUBLE
        ) AS solutions
    FROM batch
    CROSS JOIN links
)

SELECT unnest(solutions, max_depth := 3) FROM solved;  -- noqa: AL03
