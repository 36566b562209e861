-- role: query
-- inputs: asked_photos
-- Those of the asked ids that an earlier load has stored or found private.
SELECT photo_id FROM asked_photos
WHERE photo_id IN (
    SELECT photos.photo_id FROM photos
    UNION ALL
    SELECT private_photos.photo_id FROM _internal.private_photos
);
