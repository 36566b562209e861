-- The stored photos that are now known to be private, and were not loaded as such.
CREATE OR REPLACE TEMP TABLE turned_private AS
SELECT photo_id FROM photos
WHERE
    coalesce(privacy, 'public') = 'public'
    AND photo_id IN (SELECT private_photos.photo_id FROM _internal.private_photos);

SELECT count(*) FROM turned_private;
