-- role: audit
-- Transition probabilities sum to 1 per source, and ordering probabilities per pair of events.
SELECT
    topic,
    source_id,
    NULL AS target_id
FROM _internal.local_event_pairs
GROUP BY topic, source_id
HAVING abs(sum(probability) - 1) > 1e-6 OR abs(sum(crowd_probability) - 1) > 1e-6
UNION ALL
SELECT
    topic,
    least(source_id, target_id) AS first_id,
    greatest(source_id, target_id) AS second_id
FROM _internal.global_event_pairs
GROUP BY topic, first_id, second_id
HAVING abs(sum(probability) - 1) > 1e-6;
