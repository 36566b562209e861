-- role: view
CREATE OR REPLACE VIEW moves AS
SELECT
    origin.topic,
    origin.descriptor,
    origin.stream_id,
    origin.position,
    origin.user_id,
    origin.codeword_id AS source_id,
    destination.codeword_id AS target_id,
    origin.label AS source,
    destination.label AS target,
    destination.arrived_at AS moved_at,
    epoch(destination.arrived_at - origin.left_at) AS gap_seconds
FROM visits AS origin
INNER JOIN visits AS destination
    ON
        origin.topic = destination.topic
        AND origin.descriptor = destination.descriptor
        AND origin.stream_id = destination.stream_id
        AND origin.position + 1 = destination.position;

COMMENT ON VIEW moves IS 'Consecutive visits, as observed.';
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
COMMENT ON COLUMN moves.gap_seconds IS
'Since the last photo at the source. At 0 the order is unknown, and the graphs ignore the move.';
