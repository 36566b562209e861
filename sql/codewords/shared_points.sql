-- role: query
-- One row per exact position that several people have. `pairs` counts all people's positions.
WITH points AS (
    SELECT
        lat,
        lon,
        count(DISTINCT user_id) AS users
    FROM topic_photo_owners
    WHERE lat IS NOT NULL AND lon IS NOT NULL
    GROUP BY lat, lon
)

SELECT
    lat,
    lon,
    users,
    (SELECT sum(every.users) FROM points AS every)::BIGINT AS pairs
FROM points
WHERE users > 1
ORDER BY lat, lon;
