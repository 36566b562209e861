-- role: script
-- inputs: staged_photos
-- A forgotten person's private photos stay private when an older dump has them as public.
INSERT INTO _internal.private_photos BY NAME
SELECT
    staged_photos.photo_id,
    min(staged_photos.user_id) AS user_id,
    min(forgotten.privacy) AS privacy
FROM staged_photos
INNER JOIN _internal.forgotten_private_photos AS forgotten
    ON sha256(staged_photos.photo_id) = forgotten.id_digest
WHERE staged_photos.photo_id NOT IN (SELECT known.photo_id FROM _internal.private_photos AS known)
GROUP BY staged_photos.photo_id;
