-- role: query
-- One row per album.
SELECT
    albums.topic || ':' || albums.album_id AS album_key, -- Topic and album id.
    albums.topic,
    albums.album_id,
    albums.user_id,
    albums.title,
    albums.started_at,
    albums.ended_at,
    albums.photo_count
FROM albums
ORDER BY albums.topic, albums.album_id;
