-- role: query
-- One row per step that somebody took from one top codeword to another. It ends in a move.
-- It starts where that move does, or else at an earlier photo or in another descriptor.
SELECT
    1 AS lag,
    source_id,
    codeword_id AS target_id,
    descriptor AS target_descriptor,
    outing,
    person,
    _internal.minute_of_day(arrived_at) AS minute
FROM _internal.stream_visits
WHERE topic = $topic AND source_id IS NOT NULL
UNION ALL
SELECT
    lag,
    source_id,
    target_id,
    target_descriptor,
    outing,
    person,
    minute
FROM _internal.top_steps
WHERE topic = $topic AND arrives AND NOT is_chain AND source_id != target_id;
