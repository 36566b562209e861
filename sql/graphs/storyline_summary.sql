-- role: view
CREATE OR REPLACE VIEW storyline_summary AS
SELECT
    edges.topic,
    edges.source_id,
    edges.target_id,
    sources.label AS source,
    targets.label AS target,
    sources.descriptor AS source_descriptor,
    targets.descriptor AS target_descriptor,
    edges.move_probability,
    edges.users,
    edges.low,
    edges.high,
    edges.source_users,
    edges.other_probability
FROM _internal.summary_edges AS edges
INNER JOIN codewords AS sources
    ON edges.topic = sources.topic AND edges.source_id = sources.codeword_id
INNER JOIN codewords AS targets
    ON edges.topic = targets.topic AND edges.target_id = targets.codeword_id;

COMMENT ON VIEW storyline_summary IS
'One graph for the whole day: the moves within each descriptor, without self-loops.';
COMMENT ON COLUMN storyline_summary.topic IS 'The topic.';
COMMENT ON COLUMN storyline_summary.source_id IS 'The earlier codeword.';
COMMENT ON COLUMN storyline_summary.target_id IS 'The later codeword.';
COMMENT ON COLUMN storyline_summary.source IS 'The label of the earlier codeword.';
COMMENT ON COLUMN storyline_summary.target IS 'The label of the later codeword.';
COMMENT ON COLUMN storyline_summary.source_descriptor IS 'The descriptor of the source.';
COMMENT ON COLUMN storyline_summary.target_descriptor IS 'The descriptor of the target: the same.';
COMMENT ON COLUMN storyline_summary.move_probability IS
'Its share of all departures from the source. One person counts for `moves_per_user` at most.';
COMMENT ON COLUMN storyline_summary.users IS 'How many people have this row in `moves`.';
COMMENT ON COLUMN storyline_summary.low IS
'Start of the share''s 95% interval, with people as the sample.';
COMMENT ON COLUMN storyline_summary.high IS 'End of that interval.';
COMMENT ON COLUMN storyline_summary.source_users IS 'How many people left the source.';
COMMENT ON COLUMN storyline_summary.other_probability IS
'The share of the source''s departures that no edge has. The same on each of its rows.';
