-- role: script
-- Selects a person's photos, and takes away what shows only while those are stored: which of them
-- are private, and the names of the files that held no one else's.
CREATE OR REPLACE TEMP TABLE forgotten_photos AS
SELECT photo_id FROM photos
WHERE list_contains($ids, user_id);

CREATE OR REPLACE TEMP TABLE own_private AS
SELECT
    photo_id,
    privacy
FROM _internal.private_photos
WHERE
    list_contains($ids, user_id)
    OR photo_id IN (SELECT forgotten_photos.photo_id FROM forgotten_photos);

INSERT INTO _internal.forgotten_private_photos
SELECT
    sha256(photo_id) AS id_digest,
    privacy
FROM own_private
EXCEPT
FROM _internal.forgotten_private_photos;

DELETE FROM _internal.private_photos
WHERE photo_id IN (SELECT own_private.photo_id FROM own_private);

DELETE FROM rejected_rows USING personal_loads
WHERE rejected_rows.load_id = personal_loads.load_id AND personal_loads.user_id IN $ids;

UPDATE loads SET sources = '[forgotten]' FROM personal_loads
WHERE loads.load_id = personal_loads.load_id AND personal_loads.user_id IN $ids;

SELECT count(*) AS photo_count FROM own_private;
