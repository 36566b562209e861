-- role: query
-- One row per photo in a stream, with a number that counts up through each stream.
-- `is_tied`: it has the same time as the photo before it.
SELECT
    row_number() OVER in_order AS item,
    stream_id,
    position,
    photo_id,
    user_id,
    taken_at,
    moment,
    position > 1 AND moment = lag(moment) OVER in_order AS is_tied
FROM _internal.stream_members
WHERE topic = $topic
WINDOW in_order AS (ORDER BY stream_id, position);
