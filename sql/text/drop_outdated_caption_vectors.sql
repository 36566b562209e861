-- role: script
-- Removes the embeddings of captions that have gone or changed.
DELETE FROM _internal.caption_vectors
WHERE topic = $topic AND NOT EXISTS (
    SELECT 1 FROM _internal.photo_texts AS texts
    WHERE
        texts.topic = $topic
        AND texts.photo_id = caption_vectors.photo_id
        AND texts.digest = caption_vectors.digest
);
