-- role: query
-- idle without: $near_lat
-- One row per stream: a Gaussian of the distance from ($near_lat, $near_lon) to its nearest photo,
-- or 0 if it has no position. There are no rows if no stream has one, or nothing is asked.
WITH distances AS MATERIALIZED (
    SELECT
        members.stream_id,
        members.user_id,
        min(_internal.km_apart(photos.lat, photos.lon, $near_lat::DOUBLE, $near_lon::DOUBLE))
        FILTER (WHERE photos.lat IS NOT NULL AND photos.lon IS NOT NULL) AS kilometres
    FROM _internal.stream_members AS members
    INNER JOIN photos ON members.photo_id = photos.photo_id
    WHERE members.topic = $topic AND $near_lat::DOUBLE IS NOT NULL
    GROUP BY members.stream_id, members.user_id
),

people AS (
    SELECT min(kilometres) AS kilometres FROM distances
    GROUP BY user_id
),

-- Unless it is set, the bandwidth takes in the nearest fifth of the users, and at least 100 m.
extent AS (
    SELECT
        coalesce(nullif($place_bandwidth, 0), greatest(quantile_cont(kilometres, 0.2), 0.1))
            AS bandwidth
    FROM people
    HAVING count(kilometres) > 0
)

SELECT
    distances.stream_id,
    coalesce(exp(-pow(distances.kilometres / extent.bandwidth, 2) / 2), 0) AS weight
FROM distances
CROSS JOIN extent;
