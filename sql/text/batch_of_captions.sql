-- role: query
-- One row per photo in a batch of captions to embed.
SELECT
    photo_id,
    digest,
    caption
FROM unembedded_captions
WHERE batch = $batch
ORDER BY caption;
