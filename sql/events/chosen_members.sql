-- role: query
-- The photos of the album `album`, or of all albums if that is NULL, with their events if any.
SELECT
    members.album_id,
    members.position,
    members.photo_id,
    members.user_id,
    members.taken_at,
    members.is_ordered,
    members.unit,
    labels.event_id,
    labels.segment,
    coalesce(labels.score, 0) AS score
FROM _internal.album_members AS members
LEFT JOIN _internal.album_labels AS labels
    ON
        labels.topic = $topic
        AND members.album_id = labels.album_id
        AND members.position = labels.position
WHERE members.topic = $topic AND members.album_id = coalesce($album::VARCHAR, members.album_id)
ORDER BY members.album_id, members.position;
