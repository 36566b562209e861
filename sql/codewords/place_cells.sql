-- role: query
-- One row per visitor and square cell of $cell_size metres, at the cell's centre.
-- A visitor is a person, or with $by_photo a photo. A person counts once in a cell and once in a
-- place, which is _internal.user_limit with a limit of 1, applied in each place.
-- Past $most_rows, visitors are left out in the order of their hash.
WITH banded AS (
    SELECT
        hash(if($by_photo, photo_id, user_id)) AS visitor,
        $cell_size / 111195 AS height,
        round(lat / height) * height AS cell_lat,
        height / greatest(cos(radians(cell_lat)), 1e-6) AS width,
        round(lon / width) * width AS cell_lon
    FROM located_photos
)

SELECT DISTINCT
    visitor,
    cell_lat AS lat,
    cell_lon AS lon
FROM banded
ORDER BY visitor, cell_lat, cell_lon
LIMIT $most_rows;
