-- role: query
-- One row per photo and clustered descriptor that has no code yet.
SELECT
    described.descriptor,
    described.photo_id,
    described.digest
FROM clustered_photos AS described
ANTI JOIN _internal.photo_codes AS codes
    ON
        codes.topic = $topic
        AND codes.rank = 1
        AND described.photo_id = codes.photo_id
        AND described.descriptor = codes.descriptor;
