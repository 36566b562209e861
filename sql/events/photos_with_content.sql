-- role: query
-- One row per photo with words or a picture. `digest` changes when either does.
SELECT
    coalesce(texts.photo_id, pictures.photo_id) AS photo_id,
    texts.photo_id IS NOT NULL AS has_caption,
    pictures.photo_id IS NOT NULL AS has_picture,
    hash(texts.digest, pictures.vector) AS digest
FROM (
    SELECT
        photo_id,
        digest
    FROM _internal.photo_texts
    WHERE topic = $topic AND (caption IS NOT NULL OR len(tag_terms) > 0) AND (
        $sees_all OR photo_id IN (SELECT seen.photo_id FROM revisited_photos AS seen)
    )
) AS texts
FULL JOIN visual_vectors AS pictures ON texts.photo_id = pictures.photo_id;
