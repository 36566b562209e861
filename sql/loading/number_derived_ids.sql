-- role: script
-- inputs: staged_photos
-- Rows without an id that agree in all that is read, but not in the rest, are different photos.
WITH numbered AS (
    SELECT
        rowid AS row_id,
        concat_ws('-', split_part(photo_id, '#', 1), nullif(dense_rank() OVER twins, 1)) AS new_id
    FROM staged_photos
    WHERE starts_with(photo_id, 'row-') AND '#' IN photo_id
    WINDOW twins AS (PARTITION BY file, split_part(photo_id, '#', 1) ORDER BY photo_id)
)

UPDATE staged_photos SET photo_id = numbered.new_id
FROM numbered
WHERE staged_photos.rowid = numbered.row_id;
