-- role: query
-- One row per photo whose caption has no embedding yet, with equal captions next to each other.
SELECT
    texts.photo_id,
    texts.digest,
    texts.caption
FROM _internal.photo_texts AS texts
ANTI JOIN _internal.caption_vectors AS known
    ON known.topic = $topic AND texts.photo_id = known.photo_id
WHERE texts.topic = $topic AND texts.caption IS NOT NULL
ORDER BY texts.caption;
