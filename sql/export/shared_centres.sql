-- role: query
-- One row per place that $crowd people or more geotagged. Its stored centre is a median, and so
-- may be one person's exact position. This one is the mean of the $crowd people nearest to it.
-- It is rounded to about ten metres, or the means of five and of six would give away the sixth.
WITH offsets AS (
    SELECT
        places.topic,
        places.codeword_id,
        places.lat,
        places.lon,
        avg(members.lat - places.lat) AS north,
        avg((members.lon - places.lon + 540) % 360 - 180) AS east
    FROM codewords AS places
    INNER JOIN node_photos AS members
        ON places.topic = members.topic AND places.codeword_id = members.id
    WHERE members.kind = 'codeword' AND members.is_geotagged AND places.lat IS NOT NULL
    GROUP BY places.topic, places.codeword_id, places.lat, places.lon, members.user_id
    QUALIFY
        row_number() OVER (
            PARTITION BY places.topic, places.codeword_id
            ORDER BY round(pow(north, 2) + pow(east, 2), 14), members.user_id
        ) <= $crowd
)

SELECT
    topic,
    codeword_id,
    round(lat + avg(north), 4) AS lat,
    round((lon + avg(east) + 540) % 360 - 180, 4) AS lon
FROM offsets
GROUP BY topic, codeword_id, lat, lon
HAVING count(*) = $crowd;
