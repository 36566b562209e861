-- role: query
-- One row per outing: a user's photos up to a long pause, and at most a day.
SELECT
    streams.topic || ':' || streams.stream_id AS stream_key, -- Topic and stream id.
    streams.topic,
    streams.user_id,
    streams.started_at,
    streams.ended_at,
    streams.photo_count
FROM streams
ORDER BY streams.topic, streams.stream_id;
