-- role: query
-- inputs: staged_albums, staged_pictures
-- How many of the staged pictures and album entries belong to a stored photo.
SELECT count(*) FROM photos
WHERE photo_id IN (
    SELECT staged_pictures.photo_id FROM staged_pictures
    UNION ALL
    SELECT staged_albums.photo_id FROM staged_albums
);
