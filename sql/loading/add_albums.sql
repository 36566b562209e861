-- role: script
-- One row per album that holds a photo.
INSERT INTO _internal.source_albums (album_id)
SELECT album_id FROM _internal.source_album_photos
EXCEPT
SELECT album_id FROM _internal.source_albums;
