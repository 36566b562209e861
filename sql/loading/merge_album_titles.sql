-- role: script
-- inputs: photo_changes, staged_albums
-- Gives each album the title from the latest file that has one.
CREATE OR REPLACE TEMP TABLE merged_titles AS
SELECT
    staged_albums.album_id,
    arg_max(staged_albums.title, (staged_albums.file, staged_albums.title)) AS new_title
FROM staged_albums
INNER JOIN _internal.source_albums AS held ON staged_albums.album_id = held.album_id
WHERE staged_albums.title IS NOT NULL
GROUP BY staged_albums.album_id, held.title
HAVING new_title IS DISTINCT FROM held.title;

UPDATE _internal.source_albums AS held SET title = merged_titles.new_title
FROM merged_titles
WHERE held.album_id = merged_titles.album_id;

INSERT INTO photo_changes (photo_id, table_name)
SELECT
    photo_id,
    'source_albums' AS table_name
FROM _internal.source_album_photos
WHERE album_id IN (SELECT merged_titles.album_id FROM merged_titles);

DROP TABLE merged_titles;
