-- role: script
-- idle without: reduced_vectors
-- Removes the reduced vectors of photos that have left the topic, or whose picture has changed.
DELETE FROM _internal.reduced_vectors AS reduced
WHERE
    reduced.topic = $topic
    AND NOT EXISTS (
        SELECT 1 FROM described_photos AS described
        WHERE
            described.photo_id = reduced.photo_id
            AND described.descriptor = reduced.descriptor
            AND described.image_id IS NOT DISTINCT FROM reduced.image_id
    );
