-- role: audit
-- Topics, kept columns, albums and picture files name stored photos only.
SELECT photo_id FROM photo_topics
UNION ALL
SELECT photo_id FROM photo_extras
UNION ALL
SELECT photo_id FROM _internal.source_album_photos
UNION ALL
SELECT photo_id FROM _internal.photo_files
EXCEPT
SELECT photo_id FROM photos;
