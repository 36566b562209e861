-- role: query
-- inputs: contested_photos, fresh_records
-- A load's photos without a usable time, by reason.
WITH loaded AS (
    SELECT time_status FROM fresh_records
    UNION ALL
    SELECT time_status FROM photos
    WHERE photo_id IN (SELECT contested_photos.photo_id FROM contested_photos)
)

SELECT
    time_status,
    count(*) AS photo_count
FROM loaded
WHERE time_status <> 'ok'
GROUP BY time_status
ORDER BY photo_count DESC, time_status ASC;
