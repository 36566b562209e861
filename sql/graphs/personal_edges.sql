-- role: view
CREATE OR REPLACE VIEW personal_edges AS
SELECT
    edges.topic,
    requests.user_id,
    requests.month,
    requests.near_lat,
    requests.near_lon,
    edges.minute,
    edges.lag,
    edges.source_id,
    edges.target_id,
    edges.source,
    edges.target,
    edges.source_descriptor,
    edges.target_descriptor,
    edges.coefficient,
    edges.probability,
    edges.move_probability,
    edges.users,
    edges.all_day_users,
    edges.low,
    edges.high,
    edges.source_users,
    edges.other_probability,
    edges.basis
FROM _internal.labelled_edges AS edges
INNER JOIN _internal.graph_requests AS requests
    ON edges.topic = requests.topic AND edges.graph_id = requests.graph_id;

COMMENT ON VIEW personal_edges IS
'The graphs that `storyline personalize` stored, as in storyline_edges. Builds keep them current.';
COMMENT ON COLUMN personal_edges.topic IS 'The topic.';
COMMENT ON COLUMN personal_edges.user_id IS 'The user whose friends the graph favours, if any.';
COMMENT ON COLUMN personal_edges.month IS 'The month that it favours, from 1 to 12, if any.';
COMMENT ON COLUMN personal_edges.near_lat IS 'The latitude of the point that it favours, if any.';
COMMENT ON COLUMN personal_edges.near_lon IS 'The longitude of that point.';
COMMENT ON COLUMN personal_edges.minute IS
'The time of day of this graph, in minutes after midnight.';
COMMENT ON COLUMN personal_edges.lag IS
'How many photos earlier the source is: 1 is the one just before.';
COMMENT ON COLUMN personal_edges.source_id IS 'The earlier codeword.';
COMMENT ON COLUMN personal_edges.target_id IS 'The later codeword.';
COMMENT ON COLUMN personal_edges.source IS 'The label of the earlier codeword.';
COMMENT ON COLUMN personal_edges.target IS 'The label of the later codeword.';
COMMENT ON COLUMN personal_edges.source_descriptor IS 'The descriptor of the source.';
COMMENT ON COLUMN personal_edges.target_descriptor IS 'The descriptor of the target.';
COMMENT ON COLUMN personal_edges.coefficient IS
'The positive lasso coefficient that selected the edge.';
COMMENT ON COLUMN personal_edges.probability IS
'The chance of the target. Sums to 1 per graph, minute, lag, source and target descriptor.';
COMMENT ON COLUMN personal_edges.move_probability IS
'Its estimated share of all departures from the source near that time. NULL on a self-loop.';
COMMENT ON COLUMN personal_edges.users IS
'How many people took this step within 1.5 bandwidths of that time.';
COMMENT ON COLUMN personal_edges.all_day_users IS 'How many people took it at any time of day.';
COMMENT ON COLUMN personal_edges.low IS
'Start of the share''s 95% interval, with people as the sample.';
COMMENT ON COLUMN personal_edges.high IS 'End of that interval.';
COMMENT ON COLUMN personal_edges.source_users IS
'How many people left the source near that time. NULL on a self-loop.';
COMMENT ON COLUMN personal_edges.other_probability IS
'The share of those departures that no edge of this graph, lag and target descriptor has.';
COMMENT ON COLUMN personal_edges.basis IS
'''time of day'', or ''all day'' if the share is the whole day''s, as under five people were near.';
