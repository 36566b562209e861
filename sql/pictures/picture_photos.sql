-- role: query
-- idle without: reduced_vectors
-- One row per photo of the topic and stored descriptor.
SELECT
    descriptor,
    photo_id,
    hash(vector) AS digest
FROM _internal.reduced_vectors
WHERE topic = $topic;
