-- role: query
-- One row per photo and fitted descriptor that has no reduced vector yet.
SELECT
    described.descriptor,
    described.model,
    described.photo_id,
    described.image_id
FROM described_photos AS described
WHERE
    described.descriptor IN (
        SELECT axes.descriptor FROM _internal.vector_axes AS axes
        WHERE axes.topic = $topic
    )
    AND NOT EXISTS (
        SELECT 1 FROM _internal.reduced_vectors AS reduced
        WHERE
            reduced.topic = $topic
            AND reduced.photo_id = described.photo_id
            AND reduced.descriptor = described.descriptor
    )
ORDER BY described.descriptor, described.stored_at;
