-- role: query
-- One row per segment of an album, as a process-mining log. A case is an album.
-- Miscellaneous photos, and those whose time tells nothing, are left out. So are photos of
-- different events at one time, and another case begins after them.
WITH timed AS (
    SELECT
        labels.topic,
        labels.album_id,
        labels.position AS place,
        labels.segment,
        labels.event,
        photos.user_id,
        photos.taken_at,
        count(DISTINCT labels.event_id) OVER (
            PARTITION BY labels.topic, labels.album_id, photos.taken_at
        ) > 1 AS is_tied
    FROM photo_events AS labels
    INNER JOIN events ON labels.topic = events.topic AND labels.event_id = events.event_id
    INNER JOIN album_photos AS members
        ON
            labels.topic = members.topic
            AND labels.album_id = members.album_id
            AND labels.position = members.position
    INNER JOIN photos ON labels.photo_id = photos.photo_id
    WHERE members.is_ordered AND NOT events.is_misc
),

legs AS (
    SELECT
        *,
        1 + count(DISTINCT if(is_tied, taken_at, NULL)) OVER (
            PARTITION BY topic, album_id ORDER BY place
        ) AS leg
    FROM timed
)

SELECT
    concat_ws(':', topic, album_id, nullif(leg, 1))
        AS case_id, -- The album, as its album_key, or as much of it as has a known order.
    event AS activity, -- The event's name.
    min(taken_at) AS timestamp, -- When the segment's first photo was taken.
    max(taken_at) AS end_timestamp, -- When its last photo was taken.
    segment AS position, -- The segment's place in the album, from 1.
    arg_min(user_id, place) AS user_id, -- Who took the first photo.
    topic -- The topic.
FROM legs
WHERE NOT is_tied
GROUP BY topic, album_id, leg, segment, event
ORDER BY topic, album_id, segment, leg;
