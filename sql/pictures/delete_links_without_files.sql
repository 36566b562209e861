-- role: script
-- idle without: photo_images
DELETE FROM _internal.photo_images AS links
WHERE NOT EXISTS (
    SELECT 1 FROM _internal.photo_files AS files
    WHERE files.photo_id = links.photo_id
);
