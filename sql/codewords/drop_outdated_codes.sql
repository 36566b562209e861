-- role: script
-- Keeps only the codes of clustered vectors that are as they were. Categories are quick to redo.
DELETE FROM _internal.photo_codes
WHERE
    topic = $topic AND NOT EXISTS (
        SELECT 1 FROM clustered_photos AS described
        WHERE
            described.photo_id = photo_codes.photo_id
            AND described.descriptor = photo_codes.descriptor
            AND described.digest = photo_codes.digest
    );
