-- role: query
-- One row per sample album: six with many events, of different people if there are any.
-- Albums of more than 150 photos come last, as their strips cannot be read.
WITH variety AS (
    SELECT
        labels.album_id,
        least(count(DISTINCT labels.event_id), 8) AS event_count
    FROM photo_events AS labels
    INNER JOIN events ON labels.topic = events.topic AND labels.event_id = events.event_id
    WHERE labels.topic = $topic AND NOT events.is_misc
    GROUP BY labels.album_id
),

candidates AS (
    SELECT
        albums.album_id,
        albums.title,
        albums.user_id,
        albums.started_at,
        albums.photo_count,
        row_number() OVER (
            ORDER BY
                albums.photo_count > 150 ASC, variety.event_count DESC, md5(albums.album_id) ASC
        ) AS place
    FROM albums
    INNER JOIN variety ON albums.album_id = variety.album_id
    WHERE albums.topic = $topic
)

SELECT
    album_id,
    title,
    user_id,
    started_at,
    photo_count
FROM candidates
ORDER BY row_number() OVER (PARTITION BY user_id ORDER BY place), place
LIMIT 6;
