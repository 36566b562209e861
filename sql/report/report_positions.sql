-- role: query
-- One row per spot of about ten metres where photos were taken; the map's backdrop.
SELECT
    round(lat, 4) AS spot_lat,
    round(lon, 4) AS spot_lon
FROM topic_photo_owners
WHERE lat IS NOT NULL AND lon IS NOT NULL
GROUP BY spot_lat, spot_lon
ORDER BY count(DISTINCT user_id) DESC, hash(spot_lat, spot_lon) ASC
LIMIT 4000;
