-- role: query
-- One row per run of one event in the albums of `report_albums`; an album's first 300 only.
SELECT
    album_id,
    segment,
    event_id,
    event,
    count(*) AS photo_count
FROM photo_events
WHERE
    topic = $topic
    AND segment <= 300
    AND album_id IN (SELECT samples.album_id FROM report_albums AS samples)
GROUP BY ALL
ORDER BY album_id, segment;
