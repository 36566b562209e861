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
    edges.users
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
'The chance that a move from the source goes to the target. Sums to 1 per topic and source.';
COMMENT ON COLUMN storyline_summary.users IS
'How many people have photos behind this edge, at any time of day.';
