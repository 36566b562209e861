-- role: table
-- One row per event in use. Each person counts once toward its usual position.
WITH lengths AS (
    SELECT
        album_id,
        max(position) AS last_position
    FROM _internal.album_labels
    WHERE topic = $topic AND is_ordered
    GROUP BY album_id
),

by_album AS MATERIALIZED (
    SELECT
        event_id,
        album_id,
        user_id,
        count(*) AS photo_count,
        avg(position - 0.5) FILTER (WHERE is_ordered) AS middle
    FROM _internal.album_labels
    WHERE topic = $topic
    GROUP BY event_id, album_id, user_id
),

by_user AS (
    SELECT
        by_album.event_id,
        sum(by_album.photo_count) AS photo_count,
        avg(by_album.middle / lengths.last_position) AS usual_position
    FROM by_album
    LEFT JOIN lengths ON by_album.album_id = lengths.album_id
    GROUP BY by_album.event_id, by_album.user_id
),

spread AS (
    SELECT
        event_id,
        count(DISTINCT album_id) AS album_count
    FROM by_album
    GROUP BY event_id
)

SELECT
    by_user.event_id,
    sum(by_user.photo_count)::BIGINT AS photo_count,
    any_value(spread.album_count) AS album_count,
    count(*) AS users,
    round(avg(by_user.usual_position), 6) AS usual_position
FROM by_user
INNER JOIN spread ON by_user.event_id = spread.event_id
GROUP BY by_user.event_id;
