-- role: query
-- idle without: $first_load
-- One row per photo whose results can have changed, when a topic has only gained photos since
-- $first_load. A photo's results depend on its user's other photos and on those of its albums.
WITH added AS (
    SELECT photo_id FROM _internal.load_photos
    WHERE topic = $topic AND load_id >= $first_load::INTEGER
),

contributors AS (
    SELECT DISTINCT
        listed.album_id,
        photos.user_id
    FROM photos
    INNER JOIN _internal.source_album_photos AS listed ON photos.photo_id = listed.photo_id
),

people AS (
    SELECT photos.user_id FROM photos
    SEMI JOIN added ON photos.photo_id = added.photo_id
    UNION
    SELECT user_id FROM contributors
    QUALIFY count(*) OVER (PARTITION BY album_id) > 1
),

theirs AS (
    SELECT
        photos.photo_id,
        photos.user_id,
        photos.taken_at,
        photos.lat,
        photos.lon
    FROM photos
    SEMI JOIN people ON photos.user_id = people.user_id
)

SELECT theirs.*  -- noqa: AM04
FROM photo_topics
INNER JOIN theirs ON photo_topics.photo_id = theirs.photo_id
WHERE photo_topics.topic = $topic;
