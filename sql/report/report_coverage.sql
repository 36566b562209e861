-- role: query
-- One row: how many of a topic's photos have what, and how unevenly people contribute.
WITH own AS (
    SELECT
        photos.photo_id,
        photos.user_id,
        photos.taken_at,
        photos.lat,
        photos.license,
        photos.privacy
    FROM photos
    INNER JOIN photo_topics ON photos.photo_id = photo_topics.photo_id
    WHERE photo_topics.topic = $topic
),

busiest AS (
    SELECT count(*) AS photo_count
    FROM own
    GROUP BY user_id
    ORDER BY photo_count DESC
    LIMIT 10
)

SELECT
    count(own.taken_at) AS timed,
    count(*) FILTER (WHERE own.taken_at::TIME > '00:00') AS clocked,
    count(own.lat) AS placed,
    count(own.license) AS licensed,
    count(*) FILTER (WHERE own.privacy IN ('private', 'restricted')) AS not_public,
    count(*) FILTER (WHERE own.photo_id IN (SELECT thumbnails.photo_id FROM thumbnails))
        AS pictured,
    count(*) FILTER (WHERE own.photo_id IN (SELECT bad.photo_id FROM rejected_images AS bad))
        AS unreadable,
    (
        SELECT count(texts.caption) FROM _internal.photo_texts AS texts
        WHERE texts.topic = $topic
    ) AS captioned,
    (
        SELECT coalesce(list(DISTINCT moves.descriptor), []) FROM moves
        WHERE moves.topic = $topic
    ) AS with_moves,
    (
        SELECT count(DISTINCT loaded.load_id) FROM _internal.load_photos AS loaded
        WHERE loaded.topic = $topic
    ) AS loads,
    (SELECT sum(busiest.photo_count)::BIGINT FROM busiest) AS by_ten_busiest
FROM own;
