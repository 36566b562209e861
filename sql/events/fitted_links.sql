-- role: query
-- inputs: event_sequences
-- One row per pair of events: the matrices L and G of eq. 5, from the sample in `event_sequences`.
WITH sequences AS (  -- noqa: ST03
    FROM event_sequences
    WHERE event_id <> 0
),

steps AS (FROM _internal.count_transitions('sequences')),

precedences AS MATERIALIZED (FROM _internal.count_precedences('sequences')),

pairs AS (
    SELECT
        sources.event_id AS source_id,
        targets.event_id AS target_id,
        $event_method = 'paper' AS is_paper
    FROM _internal.event_centres AS sources
    INNER JOIN _internal.event_centres AS targets ON sources.topic = targets.topic
    WHERE sources.topic = $topic AND sources.event_id <> 0 AND targets.event_id <> 0
)

SELECT
    pairs.source_id,
    pairs.target_id,
    coalesce(if(pairs.is_paper, steps.probability, steps.crowd_probability), 0) AS transition,
    coalesce(
        if(pairs.is_paper, forward.probability, forward.crowd_probability),
        1 - if(pairs.is_paper, backward.probability, backward.crowd_probability),
        0.5
    ) AS precedence
FROM pairs
LEFT JOIN steps
    ON pairs.source_id = steps.source_id AND pairs.target_id = steps.target_id
LEFT JOIN precedences AS forward
    ON pairs.source_id = forward.source_id AND pairs.target_id = forward.target_id
LEFT JOIN precedences AS backward
    ON pairs.source_id = backward.target_id AND pairs.target_id = backward.source_id;
