-- role: script
-- An album's title goes with its last photo.
DELETE FROM _internal.source_albums
WHERE album_id NOT IN (SELECT held.album_id FROM _internal.source_album_photos AS held);
