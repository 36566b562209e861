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
    edges.users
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
'The same among the moves to other codewords. NULL on a self-loop.';
COMMENT ON COLUMN personal_edges.users IS
'How many people, favoured or not, have photos behind this edge, at any time of day.';
