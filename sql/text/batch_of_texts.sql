-- role: query
-- One row per photo in a batch of new text.
SELECT
    photo_id,
    digest,
    title,
    description,
    tags
FROM unanalysed_texts
WHERE batch = $batch;
