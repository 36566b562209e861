-- role: script
-- idle without: album_decodings
-- Removes the events of albums that have gone or changed.
DELETE FROM _internal.album_decodings
WHERE topic = $topic AND (
    $sees_all OR album_id IN (
        SELECT labels.album_id FROM _internal.album_labels AS labels
        SEMI JOIN revisited_photos ON labels.user_id = revisited_photos.user_id
        WHERE labels.topic = $topic
    )
) AND NOT EXISTS (
    SELECT 1 FROM album_digests
    WHERE
        album_digests.album_id = album_decodings.album_id
        AND album_digests.digest = album_decodings.digest
);

DELETE FROM _internal.album_labels
WHERE topic = $topic AND album_id NOT IN (
    SELECT album_decodings.album_id FROM _internal.album_decodings
    WHERE album_decodings.topic = $topic
);
