-- role: query
-- One row per outing: a user's photos up to a long pause, and at most a day.
SELECT
    streams.topic || ':' || streams.stream_id AS stream_key, -- Topic and stream id.
    streams.topic,
    streams.user_id,
    streams.started_at,
    streams.ended_at,
    streams.photo_count,
    stream_loads.load_id,
    is_local(people.first_at, people.last_at, people.active_days)
        AS is_local -- Whether it is a local's, by the macro of that name.
FROM streams
LEFT JOIN stream_loads
    ON streams.topic = stream_loads.topic AND streams.stream_id = stream_loads.stream_id
LEFT JOIN topic_users AS people ON streams.topic = people.topic AND streams.user_id = people.user_id
ORDER BY streams.topic, streams.stream_id;
