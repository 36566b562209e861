-- role: query
-- inputs: wanted_vectors
-- One descriptor's vectors for the rows of `wanted_vectors`, in any order.
SELECT
    wanted.row_index,
    vectors.scale,
    vectors.codes
FROM _internal.image_vectors AS vectors
INNER JOIN wanted_vectors AS wanted ON vectors.image_id = wanted.image_id::UUID
WHERE vectors.descriptor = $descriptor AND vectors.model = $model
UNION ALL
SELECT
    wanted.row_index,
    own.scale,
    own.codes
FROM _internal.own_vectors AS own
INNER JOIN wanted_vectors AS wanted ON own.photo_id = wanted.photo_id
WHERE own.descriptor = $descriptor;
