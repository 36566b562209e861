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
    edges.users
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
'The chance of the target. Sums to 1 per topic, minute, lag, source and target descriptor.';
COMMENT ON COLUMN storyline_edges.move_probability IS
'The same among the moves to other codewords. NULL on a self-loop.';
COMMENT ON COLUMN storyline_edges.users IS
'How many people have photos behind this edge, at any time of day.';
