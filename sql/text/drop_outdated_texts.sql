-- role: script
-- idle without: photo_texts
-- Removes the analysis of photos that have gone, or whose text has changed.
DELETE FROM _internal.photo_texts
WHERE topic = $topic AND (
    $sees_all OR photo_id IN (SELECT seen.photo_id FROM revisited_photos AS seen)
) AND NOT EXISTS (
    SELECT 1 FROM own_texts
    WHERE own_texts.photo_id = photo_texts.photo_id AND own_texts.digest = photo_texts.digest
)
