-- role: view
CREATE OR REPLACE VIEW event_order AS
SELECT
    pairs.topic,
    pairs.source_id,
    pairs.target_id,
    sources.name AS source,
    targets.name AS target,
    pairs.count,
    pairs.probability,
    pairs.crowd_probability,
    pairs.users,
    pairs.low,
    pairs.high
FROM _internal.global_event_pairs AS pairs
INNER JOIN events AS sources ON pairs.topic = sources.topic AND pairs.source_id = sources.event_id
INNER JOIN events AS targets ON pairs.topic = targets.topic AND pairs.target_id = targets.event_id;

COMMENT ON VIEW event_order IS
'Which event comes anywhere before which (eq. 9). Miscellaneous and unordered photos are skipped.';
COMMENT ON COLUMN event_order.topic IS 'The topic.';
COMMENT ON COLUMN event_order.source_id IS 'The earlier event.';
COMMENT ON COLUMN event_order.target_id IS 'The later event.';
COMMENT ON COLUMN event_order.source IS 'The earlier event''s name.';
COMMENT ON COLUMN event_order.target IS 'The later event''s name.';
COMMENT ON COLUMN event_order.count IS
'Pairs of photos in one album with the source''s before the target''s.';
COMMENT ON COLUMN event_order.probability IS 'count over the counts of both orders.';
COMMENT ON COLUMN event_order.crowd_probability IS
'The same with one vote per person, and one more for either order.';
COMMENT ON COLUMN event_order.users IS 'How many people stand behind the count.';
COMMENT ON COLUMN event_order.low IS
'The lower end of a 95% interval for crowd_probability. Above 0.5, this is the usual order.';
COMMENT ON COLUMN event_order.high IS 'The upper end of that interval.';
