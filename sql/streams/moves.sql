-- role: view
CREATE OR REPLACE VIEW moves AS
SELECT
    runs.topic,
    runs.descriptor,
    runs.stream_id,
    runs.position - 1 AS position,
    runs.user_id,
    runs.source_id,
    runs.codeword_id AS target_id,
    sources.label AS source,
    targets.label AS target,
    runs.arrived_at AS moved_at,
    runs.gap_seconds
FROM _internal.stream_visits AS runs
INNER JOIN codewords AS sources
    ON runs.topic = sources.topic AND runs.source_id = sources.codeword_id
INNER JOIN codewords AS targets
    ON runs.topic = targets.topic AND runs.codeword_id = targets.codeword_id;

COMMENT ON VIEW moves IS 'Consecutive visits, as observed, unless equal times hide their order.';
COMMENT ON COLUMN moves.topic IS 'The topic.';
COMMENT ON COLUMN moves.descriptor IS 'What the codewords are made from.';
COMMENT ON COLUMN moves.stream_id IS 'The stream, numbered within its topic by start time.';
COMMENT ON COLUMN moves.position IS 'The position of the visit that is left.';
COMMENT ON COLUMN moves.user_id IS 'The photographer.';
COMMENT ON COLUMN moves.source_id IS 'The codeword that is left.';
COMMENT ON COLUMN moves.target_id IS 'The codeword that is reached.';
COMMENT ON COLUMN moves.source IS 'The label of the codeword that is left.';
COMMENT ON COLUMN moves.target IS 'The label of the codeword that is reached.';
COMMENT ON COLUMN moves.moved_at IS 'When the first photo at the target was taken.';
COMMENT ON COLUMN moves.gap_seconds IS 'Since the last photo at the source. Always above 0.';
