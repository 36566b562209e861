-- role: script
-- idle without: image_vectors, image_thumbnails
-- Removes what is cached about pictures that no photo refers to.
DELETE FROM _internal.image_vectors AS cached
WHERE NOT EXISTS (
    SELECT 1 FROM _internal.photo_images AS links
    WHERE links.image_id = cached.image_id
);

DELETE FROM _internal.image_thumbnails AS cached
WHERE NOT EXISTS (
    SELECT 1 FROM _internal.photo_images AS links
    WHERE links.image_id = cached.image_id
);
