-- role: query
-- One row per segment of an album, as a process-mining log. A case is an album.
-- Miscellaneous photos, and those whose time tells nothing, are left out.
SELECT
    labels.topic || ':' || labels.album_id AS case_id, -- The album, as its album_key.
    labels.event AS activity,
    min(photos.taken_at) AS timestamp, -- When the segment's first photo was taken.
    max(photos.taken_at) AS end_timestamp, -- When its last photo was taken.
    labels.segment AS position,
    arg_min(photos.user_id, labels.position) AS user_id, -- Who took the first photo.
    labels.topic
FROM photo_events AS labels
INNER JOIN events ON labels.topic = events.topic AND labels.event_id = events.event_id
INNER JOIN album_photos AS members
    ON
        labels.topic = members.topic
        AND labels.album_id = members.album_id
        AND labels.position = members.position
INNER JOIN photos ON labels.photo_id = photos.photo_id
WHERE members.is_ordered AND NOT events.is_misc
GROUP BY labels.topic, labels.album_id, labels.segment, labels.event
ORDER BY labels.topic, labels.album_id, labels.segment;
