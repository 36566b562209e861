-- role: query
-- One row per photo whose vector of $descriptor is yet to be encoded, numbered from 0.
SELECT
    row_number() OVER () - 1 AS row_index,
    pictures.photo_id,
    pictures.digest
FROM picture_photos AS pictures
ANTI JOIN encoded_photos AS done
    ON pictures.photo_id = done.photo_id AND pictures.descriptor = done.descriptor
WHERE pictures.descriptor = $descriptor AND (
    $sees_all OR pictures.photo_id IN (SELECT seen.photo_id FROM revisited_photos AS seen)
);
