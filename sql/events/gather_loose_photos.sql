-- role: script
-- In a workspace: puts the photos that would be in no album into one album per user, named after
-- them. With `gather_all`, that goes for photos with a time too.
INSERT INTO _internal.source_album_photos BY NAME
SELECT
    photos.user_id AS album_id,
    photos.photo_id
FROM photos
ANTI JOIN _internal.source_album_photos AS listed ON photos.photo_id = listed.photo_id
WHERE $gather_all OR photos.taken_at IS NULL;
