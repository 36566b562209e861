-- role: view
CREATE OR REPLACE VIEW streams AS
SELECT
    topic,
    stream_id,
    user_id,
    arg_min(taken_at, position) AS started_at,
    arg_max(taken_at, position) AS ended_at,
    count(*) AS photo_count
FROM _internal.stream_members
GROUP BY topic, stream_id, user_id;

COMMENT ON VIEW streams IS 'One outing: a user''s photos up to a long pause, and at most a day.';
COMMENT ON COLUMN streams.topic IS 'The topic.';
COMMENT ON COLUMN streams.stream_id IS 'The stream, numbered within its topic by start time.';
COMMENT ON COLUMN streams.user_id IS 'The photographer.';
COMMENT ON COLUMN streams.started_at IS 'When its first photo was taken.';
COMMENT ON COLUMN streams.ended_at IS 'When its last photo was taken.';
COMMENT ON COLUMN streams.photo_count IS 'How many photos it has.';
