-- role: audit
-- A photo has a time just when its status is ok, and a whole position or none.
SELECT photo_id FROM photos
WHERE
    (time_status = 'ok') <> (taken_at IS NOT NULL)
    OR (lat IS NULL) <> (lon IS NULL)
    OR abs(lat) > 90
    OR abs(lon) > 180;
