-- role: script
-- The stored photos that are now known to be private, and were not loaded as such.
-- Returns the picture file of each, if it has one.
CREATE OR REPLACE TEMP TABLE turned_private AS
SELECT photo_id FROM photos
WHERE
    coalesce(privacy, 'public') = 'public'
    AND photo_id IN (
        SELECT known.photo_id FROM _internal.private_photos AS known
        WHERE known.privacy <> 'unplaced'
    );

SELECT files.path FROM turned_private
LEFT JOIN _internal.photo_files AS files ON turned_private.photo_id = files.photo_id;
