-- role: script
-- inputs: claimed_pictures, staged_photos, staged_pictures
-- Stages each claimed picture as the pixels of a record that will be stored. Returns their number.
CREATE OR REPLACE TEMP TABLE replaced_pictures AS
SELECT
    claimed_pictures.picture_id AS photo_id,
    claimed_pictures.photo_id AS record_id,
    brought.load_id,
    brought.topic
FROM claimed_pictures
INNER JOIN _internal.load_photos AS brought ON claimed_pictures.picture_id = brought.photo_id
SEMI JOIN staged_photos
    ON claimed_pictures.photo_id = staged_photos.photo_id AND staged_photos.problem IS NULL;

INSERT INTO staged_pictures BY NAME
SELECT
    replaced_pictures.record_id AS photo_id,
    files.path,
    files.member
FROM replaced_pictures
INNER JOIN _internal.photo_files AS files ON replaced_pictures.photo_id = files.photo_id;

SELECT count(DISTINCT photo_id) FROM replaced_pictures;
