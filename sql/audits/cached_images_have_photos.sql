-- role: audit
-- Nothing is cached about a picture that no photo refers to.
SELECT image_id FROM _internal.image_vectors
UNION
SELECT image_id FROM _internal.image_thumbnails
EXCEPT
SELECT image_id FROM _internal.photo_images;
