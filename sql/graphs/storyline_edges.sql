-- role: view
CREATE OR REPLACE VIEW storyline_edges AS
SELECT
    edges.topic,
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
WHERE edges.graph_id = 0;

COMMENT ON VIEW storyline_edges IS
'The storyline graphs: one row per edge that the lasso keeps at a time of day.';
COMMENT ON COLUMN storyline_edges.topic IS 'The topic.';
COMMENT ON COLUMN storyline_edges.minute IS
'The time of day of this graph, in minutes after midnight.';
COMMENT ON COLUMN storyline_edges.lag IS
'How many photos earlier the source is: 1 is the one just before.';
COMMENT ON COLUMN storyline_edges.source_id IS 'The earlier codeword.';
COMMENT ON COLUMN storyline_edges.target_id IS 'The later codeword.';
COMMENT ON COLUMN storyline_edges.source IS 'The label of the earlier codeword.';
COMMENT ON COLUMN storyline_edges.target IS 'The label of the later codeword.';
COMMENT ON COLUMN storyline_edges.source_descriptor IS 'The descriptor of the source.';
COMMENT ON COLUMN storyline_edges.target_descriptor IS 'The descriptor of the target.';
COMMENT ON COLUMN storyline_edges.coefficient IS
'The positive lasso coefficient that selected the edge.';
COMMENT ON COLUMN storyline_edges.probability IS
'The model''s chance of the target. Sums to 1 per minute, lag, source and target descriptor.';
COMMENT ON COLUMN storyline_edges.move_probability IS
'Its estimated share of all departures from the source near that time. NULL on a self-loop.';
COMMENT ON COLUMN storyline_edges.users IS
'How many people took this step within 1.5 bandwidths of that time.';
COMMENT ON COLUMN storyline_edges.all_day_users IS 'How many people took it at any time of day.';
COMMENT ON COLUMN storyline_edges.low IS
'Start of the share''s 95% interval, with people as the sample.';
COMMENT ON COLUMN storyline_edges.high IS 'End of that interval.';
COMMENT ON COLUMN storyline_edges.source_users IS
'How many people left the source near that time. NULL on a self-loop.';
COMMENT ON COLUMN storyline_edges.other_probability IS
'The share of those departures that no edge of this graph, lag and target descriptor has.';
COMMENT ON COLUMN storyline_edges.basis IS
'''time of day'', or ''all day'' if the share is the whole day''s, as under five people were near.';
