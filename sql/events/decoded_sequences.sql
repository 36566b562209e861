-- role: query
-- One row per decoded photo that is evidence of order: the input of the two counts.
-- Numbers stand for the album and the user.
SELECT
    hash(album_id) AS album,
    hash(user_id) AS person,
    position,
    taken_at,
    event_id
FROM _internal.album_labels
WHERE topic = $topic AND is_ordered AND event_id <> 0;
