-- role: query
-- One row per album, with a digest of everything that its decoding depends on but the model.
SELECT
    members.album_id,
    count(*) AS photo_count,
    bit_xor(hash(hash(members.source_digest, photos_with_content.digest))) AS digest
FROM _internal.album_members AS members
LEFT JOIN photos_with_content ON members.photo_id = photos_with_content.photo_id
WHERE members.topic = $topic
GROUP BY members.album_id;
