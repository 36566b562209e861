-- role: query
-- One row per spot of about ten metres where photos were taken; the map's backdrop.
-- Photos that lie exactly on a place add nothing to it.
SELECT
    round(median(photos.lat), 5) AS spot_lat,
    round(median(photos.lon - 360 * round((photos.lon - centre.lon) / 360)), 5) AS spot_lon
FROM photos
INNER JOIN photo_topics ON photos.photo_id = photo_topics.photo_id
CROSS JOIN report_meridian AS centre
ANTI JOIN report_nodes AS places
    ON round(photos.lat, 5) = places.lat AND round(photos.lon, 5) = places.lon
WHERE photo_topics.topic = $topic AND photos.lat IS NOT NULL AND photos.lon IS NOT NULL
GROUP BY round(photos.lat, 4), round(photos.lon, 4)
ORDER BY count(DISTINCT photos.user_id) DESC, hash(spot_lat, spot_lon) ASC
LIMIT 6000;
