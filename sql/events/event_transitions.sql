-- role: view
CREATE OR REPLACE VIEW event_transitions AS
SELECT
    pairs.topic,
    pairs.source_id,
    pairs.target_id,
    sources.name AS source,
    targets.name AS target,
    pairs.count,
    pairs.probability,
    pairs.crowd_probability,
    pairs.users
FROM _internal.local_event_pairs AS pairs
INNER JOIN events AS sources ON pairs.topic = sources.topic AND pairs.source_id = sources.event_id
INNER JOIN events AS targets ON pairs.topic = targets.topic AND pairs.target_id = targets.event_id;

COMMENT ON VIEW event_transitions IS
'Which event directly follows which (eq. 8). Miscellaneous and unordered photos are skipped.';
COMMENT ON COLUMN event_transitions.topic IS 'The topic.';
COMMENT ON COLUMN event_transitions.source_id IS 'The earlier event.';
COMMENT ON COLUMN event_transitions.target_id IS 'The later event.';
COMMENT ON COLUMN event_transitions.source IS 'The earlier event''s name.';
COMMENT ON COLUMN event_transitions.target IS 'The later event''s name.';
COMMENT ON COLUMN event_transitions.count IS
'Pairs of neighbouring photos with different times. Source and target may be one event.';
COMMENT ON COLUMN event_transitions.probability IS 'count over all counts of the source.';
COMMENT ON COLUMN event_transitions.crowd_probability IS
'The same with one vote per person and source.';
COMMENT ON COLUMN event_transitions.users IS 'How many people stand behind the count.';
