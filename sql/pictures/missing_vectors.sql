-- role: query
-- inputs: read_pictures, wanted_kinds
-- The vectors in `wanted_kinds` that the cache lacks for some pictures.
SELECT
    pictures.image_id::UUID AS image_id,
    kinds.descriptor,
    kinds.model
FROM read_pictures AS pictures
CROSS JOIN wanted_kinds AS kinds
EXCEPT
SELECT
    image_id,
    descriptor,
    model
FROM _internal.image_vectors
WHERE image_id IN (SELECT read_pictures.image_id::UUID FROM read_pictures)
ORDER BY image_id, descriptor, model;
