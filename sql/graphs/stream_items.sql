-- One row per photo in a stream, with a number that counts up through each stream.
SELECT
    row_number() OVER (ORDER BY stream_id, position) AS item,
    stream_id,
    photo_id,
    user_id,
    taken_at
FROM _internal.stream_members
WHERE topic = $topic;
