-- role: view
CREATE OR REPLACE VIEW visits AS
SELECT
    runs.topic,
    runs.descriptor,
    runs.stream_id,
    runs.position,
    runs.user_id,
    runs.codeword_id,
    codewords.label,
    runs.arrived_at,
    runs.left_at,
    runs.photo_count,
    runs.is_first,
    runs.is_last,
    runs.leg,
    runs.is_tied
FROM _internal.stream_visits AS runs
INNER JOIN codewords ON runs.topic = codewords.topic AND runs.codeword_id = codewords.codeword_id;

COMMENT ON VIEW visits IS 'A run of a stream''s photos with one top codeword.';
COMMENT ON COLUMN visits.topic IS 'The topic.';
COMMENT ON COLUMN visits.descriptor IS 'What the codeword is made from.';
COMMENT ON COLUMN visits.stream_id IS 'The stream, numbered within its topic by start time.';
COMMENT ON COLUMN visits.position IS 'From 1, within the stream and descriptor.';
COMMENT ON COLUMN visits.user_id IS 'The photographer.';
COMMENT ON COLUMN visits.codeword_id IS 'The codeword.';
COMMENT ON COLUMN visits.label IS 'The codeword''s label.';
COMMENT ON COLUMN visits.arrived_at IS 'When the first photo was taken.';
COMMENT ON COLUMN visits.left_at IS 'When the last photo was taken.';
COMMENT ON COLUMN visits.photo_count IS 'How many photos the run has.';
COMMENT ON COLUMN visits.is_first IS 'Whether the stream is known to start here.';
COMMENT ON COLUMN visits.is_last IS 'Whether the stream is known to end here.';
COMMENT ON COLUMN visits.leg IS
'From 1, and one more wherever equal times hide the order. A leg''s visits are joined by moves.';
COMMENT ON COLUMN visits.is_tied IS 'Whether it shares a time with another visit.';
