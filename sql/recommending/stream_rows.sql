-- role: query
-- One row per photo in a stream, in order. `seconds` counts from a midnight.
SELECT
    stream_id,
    photo_id,
    user_id,
    taken_at,
    epoch_us(taken_at) / 1e6 AS seconds
FROM _internal.stream_members
WHERE topic = $topic
ORDER BY stream_id, position
