-- role: query
-- One row per photo in a stream, in order. `seconds` counts from a midnight on the clock
-- as it was set at the start of the stream.
SELECT
    stream_id,
    photo_id,
    user_id,
    taken_at,
    epoch_us(moment + arg_min(taken_at - moment, position) OVER (PARTITION BY stream_id)) / 1e6
        AS seconds
FROM _internal.stream_members
WHERE topic = $topic
ORDER BY stream_id, position
