-- role: query
-- One row per source and octave of the gap: how many next photos there were, and how many left.
SELECT
    target_descriptor AS descriptor,
    source_id,
    octave,
    sum(weight) AS steps,
    sum(if(source_id != target_id, weight, 0)) AS departures
FROM _internal.top_steps
WHERE topic = $topic AND is_chain
GROUP BY ALL
