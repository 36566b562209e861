-- role: table
-- idle without: album_labels
-- One row per event in use. Each person counts once toward its usual position.
WITH parts AS MATERIALIZED (
    SELECT
        event_id,
        album_id,
        user_id,
        count(*) AS photo_count,
        avg(if(is_ordered, position, NULL)) - 0.5 AS middle,
        max(if(is_ordered, position, NULL)) AS last_position
    FROM _internal.album_labels
    WHERE topic = $topic
    GROUP BY event_id, album_id, user_id
),

by_album AS MATERIALIZED (
    SELECT
        *,
        middle / max(last_position) OVER (PARTITION BY album_id) AS place
    FROM parts
),

by_user AS (
    SELECT
        event_id,
        sum(photo_count) AS photo_count,
        avg(place) AS usual_position
    FROM by_album
    GROUP BY event_id, user_id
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
