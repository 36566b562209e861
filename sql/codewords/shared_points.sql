-- role: query
-- One row per exact position that several sampled people have. `pairs` counts everybody's.
WITH points AS (
    SELECT
        lat,
        lon,
        count(DISTINCT user_id) AS users
    FROM place_sample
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
