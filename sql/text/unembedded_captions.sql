-- role: query
-- One row per photo whose caption has no embedding yet, in batches that keep equal ones together.
SELECT
    texts.photo_id,
    texts.digest,
    texts.caption,
    row_number() OVER (ORDER BY texts.caption, texts.photo_id) // 5000 AS batch
FROM _internal.photo_texts AS texts
ANTI JOIN _internal.caption_vectors AS known
    ON known.topic = $topic AND texts.photo_id = known.photo_id
WHERE texts.topic = $topic AND texts.caption IS NOT NULL
ORDER BY batch;
