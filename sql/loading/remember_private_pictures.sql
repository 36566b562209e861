-- role: script
-- inputs: claimed_pictures, private_hashes
-- The picture of a private record is private too, under the id that it has as a photo of its own.
INSERT INTO _internal.private_photos BY NAME
WITH pictures AS (
    SELECT * FROM claimed_pictures
    UNION BY NAME
    SELECT * FROM private_hashes
)

SELECT
    pictures.picture_id AS photo_id,
    min(known.user_id) AS user_id,
    min(known.privacy) AS privacy
FROM pictures
INNER JOIN _internal.private_photos AS known ON pictures.photo_id = known.photo_id
WHERE pictures.picture_id NOT IN (SELECT held.photo_id FROM _internal.private_photos AS held)
GROUP BY pictures.picture_id;
