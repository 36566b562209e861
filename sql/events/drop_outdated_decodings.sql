-- role: script
-- Removes the events of albums that have gone or changed.
DELETE FROM _internal.album_decodings
WHERE topic = $topic AND NOT EXISTS (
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
